# The taxa of the case study in Syama et al. (2023), Tables 8 and 9.
ibd: [Clostridiales, Enterobacteriaceae, Eubacterium, Ruminococcus]
crc: [Peptostreptococcus, Streptococcus, Prevotella, Ruminococcus]
