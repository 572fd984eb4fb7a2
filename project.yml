title: "Multiword expressions"
description: >
  Train, evaluate and package a pipeline that finds multiword expressions. With no variables,
  `spacy project run all` uses the sample corpus. Other workflows distil a transformer, train from
  a recipe, rebuild the five embedded pipelines, discover Dutch expressions and run the benchmarks.
  docs/training.md lists the workflows and variables.

vars:
  # A PARSEME corpus, as its download folder spells it: edition 1.1, 1.2 or 2.0/subtask1.
  edition: "sample"
  lang: "EN"
  # xx for a language that spaCy lacks.
  spacy_lang: "${vars.lang}"
  url: "https://gitlab.com/parseme/sharedtask-data/-/raw/master"
  # Each is a file, or a folder that holds train.*, dev.*, test.* and treebank.*.
  # Only the train file is needed.
  train: "assets/${vars.edition}/${vars.lang}"
  dev: "${vars.train}"
  test: "${vars.train}"
  treebank: "${vars.train}"
  # A pipeline that keeps its components, so that only the MWEs are learned.
  base: ""
  # A spaCy pipeline that fills in missing lemmas and trees, in place of a treebank.
  syntax_model: ""
  scheme: "marks"
  # A Hugging Face encoder, by name or folder; "default" is FacebookAI/xlm-roberta-base.
  transformer: ""
  # With a transformer: corpora of other languages, with commas between them.
  related: ""
  gpu_id: -1
  # A spaCy config, or a folder that holds cpu.cfg and transformer.cfg.
  config: "configs"
  # Words to train on, counting repeats; 0 goes by the size of the corpus.
  words: 0
  name: "mwe_sm"
  version: "0.1.0"
  licence: ""
  run: "${vars.lang}_${vars.name}"
  # For the `distill` workflow: a trained pipeline, and text for it to label.
  teacher: "training/${vars.lang}_mwe_trf"
  text: "assets/text.txt"
  # The folder of corpora for the workflows that train from configs/recipes.
  data: "assets"
  # For the `recipe` workflow: a recipe file.
  recipe: "configs/recipes/en-1.1.toml"
  # For the `dutch` workflow: a file, folder or archive of Dutch text, parsed or not.
  dutch_corpus: "assets/dutch"
  dutch_base: "nl_core_news_md"
  dutch_name: "mwe_md"
  dutch_licence: "CC BY-SA 4.0"
  # The list that goes into the model. Name a copy of it here once you have reviewed it.
  expressions: "corpus/dutch/candidates.tsv"
  top: 500
  min_count: 2
  jobs: 1

directories: ["assets", "corpus", "training", "metrics", "packages"]

assets:
  - dest: "assets/${vars.edition}/${vars.lang}/train.cupt"
    url: "${vars.url}/${vars.edition}/${vars.lang}/train.cupt"
  - dest: "assets/${vars.edition}/${vars.lang}/dev.cupt"
    url: "${vars.url}/${vars.edition}/${vars.lang}/dev.cupt"
    description: "Some corpora have none; a part of train is then held out."
  - dest: "assets/${vars.edition}/${vars.lang}/test.cupt"
    url: "${vars.url}/${vars.edition}/${vars.lang}/test.cupt"
    description: "A shared task publishes it only after its end."
  - dest: "assets/${vars.edition}/${vars.lang}/test.blind.cupt"
    url: "${vars.url}/${vars.edition}/${vars.lang}/test.blind.cupt"
    description: "Without test.cupt, this is tagged for submission, and not scored."

workflows:
  all: [convert, train, evaluate, package]
  distill: [label, train-student, evaluate, package]
  dutch: [count-dutch, discover-dutch, package-dutch]
  benchmark: [benchmark-accuracy]
  benchmark-transformer: [benchmark-encoders]
  english: [train-english]
  embedded: [train-embedded]
  recipe: [train-recipe, package]

# On Windows, spaCy leaves the quotes in a command's arguments. scripts/unquote.py takes them out.
commands:
  - name: convert
    help: "Check the corpus, fill in its syntax, and write it as Docs with merged labels"
    script:
      - >-
        python scripts/unquote.py scripts/project_steps.py convert --lang "${vars.spacy_lang}"
        --train "${vars.train}" --dev "${vars.dev}" --test "${vars.test}"
        --treebank "${vars.treebank}" --syntax-model "${vars.syntax_model}"
        --scheme "${vars.scheme}" --config "${vars.config}" --words ${vars.words}
        --base "${vars.base}"
        --output "corpus/${vars.run}"
    # Here and below, spaCy would fuse two neighbouring items that both hold a variable.
    deps:
      - "${vars.train}"
      - "spacy_mwe/training/convert.py"
      - "${vars.dev}"
      - "spacy_mwe/training/merge.py"
      - "${vars.treebank}"
      - "spacy_mwe/training/overlap.py"
      - "${vars.test}"
    outputs: ["corpus/${vars.run}"]

  - name: train
    help: "Train the network and the selector; goes on where it stopped"
    script:
      - >-
        python scripts/unquote.py scripts/project_steps.py train --lang "${vars.spacy_lang}"
        --train "${vars.train}" --dev "${vars.dev}" --test "${vars.test}"
        --treebank "${vars.treebank}" --syntax-model "${vars.syntax_model}"
        --scheme "${vars.scheme}" --config "${vars.config}" --words ${vars.words}
        --base "${vars.base}"
        --transformer "${vars.transformer}" --related "${vars.related}" --gpu-id ${vars.gpu_id}
        --output "training/${vars.run}"
    deps: ["corpus/${vars.run}", "spacy_mwe/training/selector.py", "${vars.config}"]
    outputs: ["training/${vars.run}"]

  - name: label
    help: "Let the teacher label the text; goes on where it stopped"
    script:
      - >-
        python scripts/unquote.py -m spacy_mwe tag "${vars.text}" --model "${vars.teacher}"
        --jobs ${vars.jobs} --gpu-id ${vars.gpu_id} --output "corpus/${vars.run}.silver.cupt.gz"
    deps: ["${vars.teacher}", "spacy_mwe/training/data.py", "${vars.text}"]
    outputs: ["corpus/${vars.run}.silver.cupt.gz"]

  - name: train-student
    help: "Train a small pipeline on the corpus and on the teacher's labels"
    script:
      - >-
        python scripts/unquote.py scripts/project_steps.py train --lang "${vars.spacy_lang}"
        --train "${vars.train}" --dev "${vars.dev}" --test "${vars.test}"
        --treebank "${vars.treebank}" --syntax-model "${vars.syntax_model}"
        --silver "corpus/${vars.run}.silver.cupt.gz" --config "${vars.config}"
        --words ${vars.words} --output "training/${vars.run}"
    deps: ["corpus/${vars.run}.silver.cupt.gz", "spacy_mwe/training/selector.py", "${vars.train}"]
    outputs: ["training/${vars.run}"]

  - name: evaluate
    help: "Tag the test file, and score it with the official metrics unless it is blind"
    script:
      - >-
        python scripts/unquote.py scripts/project_steps.py evaluate --train "${vars.train}"
        --dev "${vars.dev}" --test "${vars.test}" --model "training/${vars.run}"
        --output "metrics/${vars.run}"
    deps: ["training/${vars.run}", "scripts/project_steps.py", "${vars.test}"]
    outputs: ["metrics/${vars.run}"]

  - name: package
    help: "Build an installable wheel with spacy package"
    script:
      - >-
        python scripts/unquote.py -m spacy_mwe package "training/${vars.run}" --name "${vars.name}"
        --version "${vars.version}" --licence "${vars.licence}" --output "packages/${vars.run}"
    deps: ["training/${vars.run}"]
    outputs: ["packages/${vars.run}"]

  - name: count-dutch
    help: "Count the verb-noun pairs of a Dutch corpus"
    script:
      - >-
        python scripts/unquote.py -m spacy_mwe count "${vars.dutch_corpus}"
        --model "${vars.dutch_base}" --lang nl --relation obj --relation prep
        --jobs ${vars.jobs} --output corpus/dutch/counts.parquet
    deps: ["${vars.dutch_corpus}"]
    outputs: ["corpus/dutch/counts.parquet"]

  - name: discover-dutch
    help: "Rank the pairs as candidate expressions"
    script:
      - >-
        python -m spacy_mwe discover corpus/dutch/counts.parquet --top ${vars.top}
        --min-count ${vars.min_count} --output corpus/dutch/candidates.tsv
    deps: ["corpus/dutch/counts.parquet"]
    outputs: ["corpus/dutch/candidates.tsv"]

  - name: package-dutch
    help: "Add the counts and the expressions to the Dutch pipeline, and build its wheel"
    script:
      - >-
        python scripts/unquote.py -m spacy_mwe extend "${vars.dutch_base}"
        --counts corpus/dutch/counts.parquet --patterns "${vars.expressions}"
        --output "training/nl_${vars.dutch_name}"
      - >-
        python scripts/unquote.py -m spacy_mwe package "training/nl_${vars.dutch_name}"
        --name "${vars.dutch_name}" --version "${vars.version}" --licence "${vars.dutch_licence}"
        --output "packages/nl_${vars.dutch_name}"
    deps: ["corpus/dutch/counts.parquet", "${vars.expressions}"]
    outputs: ["packages/nl_${vars.dutch_name}"]

  - name: benchmark-accuracy
    help: "Train and score the recipes of the accuracy table; goes on where it stopped"
    script:
      - >-
        python scripts/unquote.py benchmarks/accuracy.py --data "${vars.data}"
        --output metrics/accuracy.md
    no_skip: true

  - name: benchmark-encoders
    help: "The same for the recipes with a transformer"
    script:
      - python scripts/unquote.py benchmarks/transformer.py --data "${vars.data}"
    no_skip: true

  - name: train-recipe
    help: "Train from a recipe file; goes on where it stopped"
    script:
      - >-
        python scripts/unquote.py -m spacy_mwe train --recipe "${vars.recipe}" --data "${vars.data}"
        --work training/work --gpu-id ${vars.gpu_id} --output "training/${vars.run}"
    no_skip: true

  - name: train-english
    help: "Rebuild the embedded English pipeline; goes on where it stopped"
    script:
      - >-
        python scripts/unquote.py scripts/project_steps.py embed --lang en
        --data "${vars.data}" --gpu-id ${vars.gpu_id}
    no_skip: true

  - name: train-embedded
    help: "Rebuild the embedded pipeline of `lang`: en, de, nl, fr or es; goes on where it stopped"
    script:
      - >-
        python scripts/unquote.py scripts/project_steps.py embed --lang "${vars.lang}"
        --data "${vars.data}" --gpu-id ${vars.gpu_id}
    no_skip: true
