# Syama et al.'s cohorts, then seven more. Fields: src/graphdx/data/catalogue.py.
ibd:
  title: IBD
  reader: data.microbiome:read_ibd
  options:
    notes:
      - >-
        The IBD table is rebuilt from the study's public OTU table with MetaNN's filter, since the
        paper's own table was not available.
      - >-
        The paper counts 336 sick and 1,023 healthy samples. The study's metadata, used here, have
        1,023 cases and 336 controls.
      - >-
        The 1,359 samples come from 987 subjects, and body site and collection go with the label:
        277 of the 284 stool samples are cases.
  files:
    RISK_CCFA.rda:
      url: https://raw.githubusercontent.com/twbattaglia/MicrobeDS/e6a624d7957695a5f02415bc91533eb29a77a65a/data/RISK_CCFA.rda
      sha256: 7a70a6145c3532448189cf45e961ada0a84a76846b8fb3c50611f811d761ea76
      licence: CC0
  citation: Gevers et al. 2014
  repeated_subjects: true
  as_described: true
  published: &ibd_published
    distance: cosine
    members: {boosting_graphsage: 10, bagging_graphsage: 10, boosting_gcn: 30, bagging_gcn: 15}
  controls: [depth, site, cohort]

crc:
  title: CRC
  reader: data.microbiome:read_crc
  options:
    notes:
      - >-
        Cases have cancer or an advanced adenoma; other adenomas count as controls. Published
        figures for cancer against normal are for an easier task.
      - The site is the centre that enrolled the patient, and fit_result is the stool blood test.
  files:
    baxter_genera_shared.csv:
      url: https://raw.githubusercontent.com/SchlossLab/Sze_CRCMetaAnalysis_mBio_2018/7cdac28ababaa06fe11c2ad3e81f9cf24d51d269/data/process/baxter/baxter_genera_shared.csv
      sha256: f8a76f92026d400683a2e67b9c450ad29cd1a390b567f10c8e874ece1852fd2b
      licence: MIT
    baxter_metadata.tsv:
      url: https://raw.githubusercontent.com/SchlossLab/Sze_CRCMetaAnalysis_mBio_2018/7cdac28ababaa06fe11c2ad3e81f9cf24d51d269/data/process/baxter/metadata.tsv
      sha256: cfb8e57116251e37904a0e7f45c96ee042ca9907732c835598a6be28c7deb381
      licence: MIT
  citation: Baxter et al. 2016; table by Sze and Schloss 2018
  as_described: true
  published: &crc_published
    distance: manhattan
    members: {boosting_graphsage: 15, bagging_graphsage: 20, boosting_gcn: 30, bagging_gcn: 25}
  controls: [depth, site, covariates, combined]

ibd_synthetic:
  title: IBD, synthetic
  synthetic_from: ibd
  as_described: true
  published: *ibd_published

crc_synthetic:
  title: CRC, synthetic
  synthetic_from: crc
  as_described: true
  published: *crc_published

ibd_permuted:
  title: IBD, synthetic from permuted labels
  synthetic_from: ibd
  permuted: true
  as_described: true
  published: *ibd_published

crc_permuted:
  title: CRC, synthetic from permuted labels
  synthetic_from: crc
  permuted: true
  as_described: true
  published: *crc_published

cirrhosis:
  title: Cirrhosis
  reader: data.microbiome:read_metaml
  options:
    table: abundance_Cirrhosis.txt
    cases: [cirrhosis]
  files: &metaml
    metaml_abundance.zip:
      url: https://raw.githubusercontent.com/minoh0201/DeepMicro/b0502a0a087facfd2e93e928c4362546d496ea91/data/abundance.zip
      sha256: 91d7af3691e90d1be4e1a07e374a20a2d0a92345bf7112e022030c02920f5cb2
      licence: MIT
  citation: Qin et al. 2014; profiles by Pasolli et al. 2016

colorectal:
  title: Colorectal cancer (Zeller)
  reader: data.microbiome:read_metaml
  options:
    table: abundance_Colorectal.txt
    cases: [cancer]
    notes:
      - Small adenomas count as controls. Some subjects are also in crc_six_cohorts.
  files: *metaml
  citation: Zeller et al. 2014; profiles by Pasolli et al. 2016

ibd_metahit:
  title: IBD (MetaHIT)
  reader: data.microbiome:read_metaml
  options:
    table: abundance_IBD.txt
    cases: [ibd_ulcerative_colitis, ibd_crohn_disease]
    notes:
      - Every case is from Spain, and 71 of the 85 controls are from Denmark.
  files: *metaml
  citation: Qin et al. 2010; profiles by Pasolli et al. 2016

obesity:
  title: Obesity
  reader: data.microbiome:read_metaml
  options:
    table: abundance_Obesity.txt
    cases: [obesity]
  files: *metaml
  citation: Le Chatelier et al. 2013; profiles by Pasolli et al. 2016

t2d:
  title: Type 2 diabetes (China)
  reader: data.microbiome:read_metaml
  options:
    table: abundance_T2D.txt
    cases: [t2d]
  files: *metaml
  citation: Qin et al. 2012; profiles by Pasolli et al. 2016

wt2d:
  title: Type 2 diabetes (European women)
  reader: data.microbiome:read_metaml
  options:
    table: abundance_WT2D.txt
    cases: [t2d]
  files: *metaml
  citation: Karlsson et al. 2013; profiles by Pasolli et al. 2016

crc_six_cohorts:
  title: CRC, six cohorts
  reader: data.microbiome:read_crc_six_cohorts
  options:
    notes:
      - Some subjects are also in the colorectal dataset.
  files:
    crc_six_cohorts.csv:
      url: https://raw.githubusercontent.com/liaoherui/GDmicro/6358581db87cf2daae308598c650865971fad6a1/Input_files/CRC_IND_additional.csv
      sha256: 52f2d89dbe6c5345e6a6348478f8c9267f98a6a1dc3845513df94fd42c5a4dd1
      licence: MIT
  citation: Assembled by Liao et al. 2023
  controls: [cohort]
