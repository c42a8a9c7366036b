$schema: https://json-schema.org/draft/2020-12/schema
description: An experiment. Cores, memory, partitions and GPUs belong to profiles.
type: object
additionalProperties: false
$defs:
  files:
    type: [string, array]
    minItems: 1
    items: {type: string}
  names:
    type: array
    uniqueItems: true
    items: {type: string}
  counts:
    type: array
    minItems: 1
    uniqueItems: true
    items: {type: integer, minimum: 1}
  kind:
    enum: [abundance, expression, gene_counts, intensity]
  label_values:
    type: array
    items: {type: string}
properties:
  results:
    description: The run's folder.
    type: string
    pattern: "^[^{}]+$"
  seed:
    description: The root of every random draw.
    type: integer
    minimum: 0
  splits:
    description: Monte Carlo splits per dataset and protocol.
    type: integer
    minimum: 1
  title:
    description: The study's name in the report. By default that of the cohort, or of its table.
    type: string
  specificity:
    description: What a threshold aims for, such as 0.9. By default it equals the sensitivity.
    type: [number, "null"]
    exclusiveMinimum: 0
    exclusiveMaximum: 1
  panel:
    description: Adds the model `panel`, with this many features. 0 for none.
    type: integer
    minimum: 0
  block_size:
    description: Splits per job. Raising `splits` keeps the full blocks.
    type: integer
    minimum: 1
  device:
    description: Where GNNs train. `auto` is CUDA in a job that was given a GPU, else the CPU.
    enum: [auto, cpu, cuda]
  datasets:
    description: Datasets to compare the models on, from the catalogue or from `cohorts`.
    $ref: "#/$defs/names"
    minItems: 1
  cohorts:
    description: Your own cohorts, by a name of letters, digits and underscores.
    type: object
    propertyNames: {pattern: "^\\w+$"}
    additionalProperties:
      type: object
      additionalProperties: false
      required: [table]
      properties:
        table:
          description: The abundance or expression table, or one for each study.
          $ref: "#/$defs/files"
        samples: {description: The sample sheet or one for each table., $ref: "#/$defs/files"}
        label: {description: The sheet's column with the diagnosis., type: string}
        case: {description: Labels that mark a case., $ref: "#/$defs/label_values"}
        control:
          description: Labels that mark a control; by default all the others.
          $ref: "#/$defs/label_values"
        classes:
          description: Three or more labels to tell apart, in place of `case`.
          $ref: "#/$defs/label_values"
        continuous: {description: Whether the label is a number to predict., type: boolean}
        also:
          description: Further tables of the same samples, by name.
          type: object
          additionalProperties:
            type: [string, object]
            additionalProperties: false
            required: [table]
            properties:
              table: {description: The file., type: string}
              kind: {description: What it holds., $ref: "#/$defs/kind"}
        group: {description: The column that names each sample's subject., type: string}
        cohort: {description: The column that names each sample's study., type: string}
        site: {description: The column that names each sample's site., type: string}
        covariates: {description: Columns to try beside the features., $ref: "#/$defs/names"}
        kind: {description: What the table holds., $ref: "#/$defs/kind"}
        rank: {description: The rank to take from a table or to sum it to., type: string}
        worksheet: {description: The table's worksheet in a workbook of several., type: string}
        taxonomy:
          description: A file with each feature's lineage, or one for each table.
          $ref: "#/$defs/files"
        graph: {description: "A network for gCDA: an edge list, STRING, SIF or KGML.", type: string}
        graph_score:
          description: The least score of an edge, out of 1 or of 1,000; for STRING's files 400.
          type: number
          minimum: 0
          maximum: 1000
        graph_names: {description: The features' names for the network's IDs., type: string}
        disease:
          description: Sets the cohort beside the public studies of this disease, such as crc.
          type: string
        leave_out:
          description: Public studies that have people of this cohort, by name or BioProject.
          type: [string, array]
          items: {type: string}
        skipped_controls:
          description: Controls that cannot apply and get no job, each with the reason.
          type: object
          propertyNames: {enum: [depth, site, cohort]}
          additionalProperties: {type: string}
        validation:
          description: External cohorts to test this one's saved model on, by name.
          type: object
          propertyNames: {pattern: "^\\w+$"}
          additionalProperties:
            type: object
            additionalProperties: false
            required: [table]
            properties:
              table: {description: Its table., type: string}
              samples: {description: Its sample sheet., type: string}
              label: {description: The sheet's column with the diagnosis., type: string}
              case: {description: Labels that mark a case., $ref: "#/$defs/label_values"}
              control: {description: Labels that mark a control., $ref: "#/$defs/label_values"}
              classes: {description: Its labels for the model's., $ref: "#/$defs/label_values"}
              continuous: {description: Whether the label is a number., type: boolean}
              group: {description: The column that names each sample's subject., type: string}
              also:
                description: The file of each further table that the model learned from.
                type: object
                additionalProperties: {type: string}
              taxonomy: {description: A file with each feature's lineage., type: string}
              worksheet: {description: The table's worksheet in a workbook., type: string}
              model: {description: The saved model; by default that of `predict`., type: string}
              explain: {description: Whether to add what moved each answer., type: boolean}
  protocols:
    description: "`as_described` runs only on the papers' datasets."
    type: array
    minItems: 1
    uniqueItems: true
    items: {enum: [leak_free, as_described]}
  models:
    description: Models to compare. `gcda-kegg` is `gcda` on the graph from that source.
    type: array
    minItems: 1
    uniqueItems: true
    items:
      type: [string, object]
      additionalProperties: false
      required: [estimator]
      properties:
        estimator: {description: "A scikit-learn estimator: module:Class or file.py:Class.", type: string}
        name: {description: Its name in the results; by default the class's., type: string}
        parameters: {description: Arguments of its constructor., type: object}
        grid:
          description: Candidates for its parameters, tuned inside each split.
          type: object
          additionalProperties: {type: array, minItems: 1}
        folder: {description: "Where its module is, if not installed or here.", type: string}
  studies:
    description: The datasets of each study. A study runs on those that are also in `datasets`.
    type: object
    additionalProperties: false
    properties:
      boosting_graphsage:
        description: Syama et al.'s figures and tables.
        $ref: "#/$defs/names"
      leak_audit:
        description: From the paper's protocol to the leak-free one, a change at a time.
        $ref: "#/$defs/names"
      gcda:
        description: Guillemot et al.'s figures and tables, with its simulations.
        $ref: "#/$defs/names"
      diagnostics:
        description: Controls, permutation test, importance and leave-one-cohort-out.
        $ref: "#/$defs/names"
      saved_models:
        description: Models refitted on all samples, for `graphdx predict`.
        $ref: "#/$defs/names"
  boosting_graphsage:
    description: What that study adds to the comparison. A model that `models` lacks is skipped.
    type: object
    additionalProperties: false
    properties:
      splits:
        description: These runs take the first so many splits. A verdict needs ten.
        type: integer
        minimum: 1
      readings:
        description: Other ways to train, where the paper is silent. They run as described.
        type: array
        items:
          type: object
          additionalProperties: false
          required: [name, models]
          properties:
            name: {description: Its title; an underscore is a space., type: string, pattern: "^[a-z0-9]+(_[a-z0-9]+)*$"}
            models: {description: The models to run again on the real cohorts., $ref: "#/$defs/names"}
            synthetic: {description: Those to run again on the synthetic ones., $ref: "#/$defs/names"}
            label_blind: {description: Those that the leak audit also takes., $ref: "#/$defs/names"}
            gnn: {$ref: "#/properties/gnn"}
            features: {$ref: "#/properties/features"}
      permuted:
        description: Models to run on a synthetic cohort that is fitted to permuted labels.
        $ref: "#/$defs/names"
      trained_on_synthetic:
        description: Models to train on synthetic samples and test on real ones.
        type: array
        uniqueItems: true
        items:
          enum: [svm, mlp, random_forest, extra_trees, xgboost, logistic, step_logistic,
            rank_logistic, rda, linear_svm]
  atlas:
    description: The benchmark on public cohorts. With any `models`, it is all that runs.
    type: object
    additionalProperties: false
    properties:
      cohorts:
        description: Cohorts' names or diseases' keys, as `graphdx atlas` lists them. Empty for all.
        $ref: "#/$defs/names"
      rounds:
        description: How often each subject is tested within its cohort; once if that is flagged or repeated.
        type: integer
        minimum: 1
      models:
        description: Groups of models, by name. A stack combines the models of its group.
        type: object
        propertyNames: {pattern: '^\w+$'}
        additionalProperties: {$ref: "#/properties/models"}
  features:
    description: Preprocessing, learned on each split's training samples.
    type: object
    additionalProperties: false
    properties:
      transform:
        description: >-
          What models see of an abundance table. `log` and `relative` are then scaled feature by
          feature; `unscaled` is relative abundance as it is. `as_described` has its own.
        enum: [log, relative, unscaled]
      max_features:
        description: Models get at most this many features, the most variable in training.
        type: integer
        minimum: 1
  synthetic_scale:
    description: A synthetic cohort's size, as a multiple of the real one's.
    type: number
    exclusiveMinimum: 0
  permutations:
    description: Label permutations behind the p-value.
    type: integer
    minimum: 19
  sweeps:
    description: The candidates that each split chooses from. A tie goes to the earlier one.
    type: object
    additionalProperties: false
    properties:
      distances:
        description: Distances between samples.
        type: array
        minItems: 1
        uniqueItems: true
        items: {enum: [cosine, manhattan, euclidean]}
      perc_val:
        description: A node's neighbours, in percent of the graph's nodes.
        type: array
        minItems: 1
        uniqueItems: true
        items: {type: number, exclusiveMinimum: 0, maximum: 100}
      layers: {description: Graph layers., $ref: "#/$defs/counts"}
      first_fanouts: {description: Neighbours sampled by the first layer., $ref: "#/$defs/counts"}
      second_fanouts: {description: Neighbours sampled by later layers., $ref: "#/$defs/counts"}
      base_counts: {description: Members of an ensemble., $ref: "#/$defs/counts"}
  gnn:
    description: How every network trains, with Adam on full batches.
    type: object
    additionalProperties: false
    properties:
      engine:
        description: "`stacked` trains many members at once; `dgl`, one at a time on the CPU."
        enum: [stacked, dgl]
      precision:
        description: "`auto` multiplies in bfloat16 where the hardware has it, else in float32."
        enum: [auto, float32, bfloat16]
      hidden: {description: Units in a hidden layer., type: integer, minimum: 1}
      epochs: {description: Optimiser steps of GraphSAGE and no_graph., type: integer, minimum: 1}
      gcn_epochs: {description: Optimiser steps of a GCN., type: integer, minimum: 1}
      learning_rate: {description: Adam's step size., type: number, exclusiveMinimum: 0}
      weight_decay: {description: The L2 penalty., type: number, minimum: 0}
