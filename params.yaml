# A hub model is named as owner/name@revision, so that its weights cannot change; or give a folder.

# The FrameNet releases to parse, by their names in NLTK's data.
corpora:
  fn15: {package: framenet_v15}
  fn17: {package: framenet_v17}

# SALSA 2.0, the German corpus, needs a signed licence. With its two files:
#   salsa:
#     salsa: {corpus: corpora/salsa_release.xml, lexicon: corpora/salsa_frames.xml}
salsa: {}

fetch:
  # A folder with NLTK's corpora, unpacked or as zips. It is searched before NLTK's own path;
  # what neither has is downloaded once into the per-user cache.
  folder: null

# Words to WordNet synsets.
senses:
  method: local # learnt from SemCor; or babelfy, with a key in the environment variable BABELNET_KEY
  encoder: sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41
  multilingual_encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@e8f8c211226b894fcb81acc59f3b34ba3efd5f42 # for SALSA

babelfy:
  id_map: null # a file of BabelNet and WordNet ids; without it, each id costs a request
  cache: null # a file for the replies; by default in the per-user cache
  url: https://babelfy.io/v1/disambiguate
  synset_url: https://babelnet.io/v9/getSynset
  timeout: 60 # seconds
  retries: 4

visual:
  # The rows of `head`, as here; or a folder of <wnid>/*.JPEG or <wnid>.tar; or a word2vec file of synsets.
  source: data/models/imagenet-head
  head: timm/vit_base_patch16_224.augreg_in21k@bb70896cd6bffdd579c3d4f7284f39d0c4ab46c3
  network: timm/vgg16.tv_in1k@b8d8aa2dd860af9233c8c67385a8097fd6c35d3f # for pictures: a timm model, or the path of imagenet-vgg-m-128.mat
  dimensions: 128 # wider vectors are reduced by PCA; null keeps them
  wn9_only: false # true keeps only the 6,555 synsets of WN9-IMG, as in the paper
  device: auto

# Synset vectors from the English word vectors.
autoextend:
  steps: 3 # of conjugate gradients
  word_weight: 0.2
  lexeme_weight: 0.2
  relation_weight: 0.6

# Word vectors come from a hub encoder, unless word_files names a file for the language.
words:
  en: {encoder: sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41}
  de: {encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@e8f8c211226b894fcb81acc59f3b34ba3efd5f42}

# GloVe, word2vec or fastText files, such as en: {path: vectors/glove.6B.zip, member: glove.6B.300d.txt}
word_files: {}

# The map from word vectors to visual vectors.
imagined:
  hidden: 300
  dropout: 0.25
  epochs: 25
  batch_size: 128
  learning_rate: 0.002
  held_out: 0.1 # the share of synsets on which the map is checked
  seed: 0

# The paper's classifier. A model below may name any of these keys to differ from them.
training:
  seeds: 10
  protocol: paper # paper: learn from train and dev; clean: from train alone
  # The vectors of the context and of the predicate: words, imagined, visual, autoextend, random.
  modalities: [words]
  predicate: [words]
  # The mean length that each of these blocks is scaled to.
  scales: {words: 1, imagined: 0.15, visual: 0.15, autoextend: 0.15, random: 0.2}
  predicate_scales: {words: 4, imagined: 2, visual: 0.7, autoextend: 0.7, random: 2}
  reach: 2 # a word's weight in the context is exp(-distance / reach); null gives the paper's plain mean
  fusion: concatenation # or late: a network per modality, their probabilities averaged
  sentences: all # or visual, autoextend: only sentences that have such a synset
  share: 1 # of the train and dev sentences
  hidden: [512, 256]
  gru: 0 # units of a GRU that reads the words in place of their mean
  dropout: 0.4
  batch_size: 128
  learning_rate: 0.002
  min_gain: 0.5 # the points of dev accuracy that count as a gain
  halve_after: 1 # epochs without a gain
  stop_after: 3
  max_epochs: 100
  device: auto

# Each model is trained on each corpus, and compared with `against`, else with the first that saw the same data.
experiment:
  corpora: [fn15]
  models:
    uni: {modalities: [words]}
    mm: {modalities: [words, imagined, visual], predicate: [words, visual]}
    # The paper's input: the sentence mean, and the predicate's word vector alone.
    uni-paper: {modalities: [words], reach: null}
    mm-paper:
      modalities: [words, imagined, visual]
      reach: null
      scales: {imagined: 0.3, visual: 0.3}
      against: uni-paper

# The same models on a part of their training data, as uni-10 and so on. Off until corpora is [fn15].
learning_curve:
  corpora: []
  percents: [10, 25, 50]
  seeds: 3

# Off until corpora names one of the experiment's, as in [fn15].
ablations:
  corpora: []
  settings: {seeds: 3, protocol: clean, min_gain: 0, halve_after: 2, stop_after: 4}
  models:
    uni-clean: {modalities: [words]}
    mm-clean: {modalities: [words, imagined, visual], predicate: [words, visual]}
    context-only-clean: {modalities: [words, imagined, visual]}
    imagined-clean: {modalities: [words, imagined]}
    visual-clean: {modalities: [words, visual], predicate: [words, visual]}
    autoextend-clean: {modalities: [words, imagined, autoextend], predicate: [words, autoextend]}
    random-clean: {modalities: [words, random]}
    deeper-clean: {hidden: [512, 256, 256]}
    gru-clean: {gru: 128, scales: {words: 4}}
    late-clean: {modalities: [words, imagined, visual], predicate: [words, visual], fusion: late}
    late-uni-clean: {modalities: [words, words, words], fusion: late}
    mean-clean: {reach: null}
    reduced-uni-clean: {modalities: [words], sentences: visual}
    reduced-mm-clean: {modalities: [words, imagined, visual], predicate: [words, visual], sentences: visual}

# Trained when salsa names the corpus.
german:
  models:
    uni: {modalities: [words]}
    mm: {modalities: [words, imagined]}

evaluation:
  resamples: 10000 # of the paired bootstrap

# Growing the lexicon of FrameNet 1.7 (De Cao et al. 2008). See docs/lexicon.md.
lexicon:
  texts: # a file or folder of running text; data/sources stands for NLTK's text in that language
    en: data/sources
    it: data/sources
  space:
    window: 5
    dimensions: 50
    contexts: 30000 # the most frequent lemmas serve as contexts
    min_context_count: 10
  paper:
    tau: 2 # a verb needs more co-hyponyms than this in a frame
    epsilon: 0.01 # the WordNet similarity of an unrelated word, in the product of the two models
    cluster_threshold: 0.6 # the cosine at which a word joins a cluster
    min_similarity: 0.1
  filters:
    min_count: 50 # occurrences in the text; for the paper's evaluation only
    min_units: 10
  encoders:
    texts: sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41
    words: sentence-transformers/all-mpnet-base-v2@e8c3b32edf5434bc2275fc9bab85f82640a19130
  ranker:
    folds: 5
    members: 2 # networks for each fold
    epochs: 4
    seed: 0
  link_threshold: 0.45 # the probability at which a unit is linked to a sense
  english: {min_score: 0.02, min_fit: 0, max_frames: 8} # low scores stay: the tagger weighs them by the context
  gold: # outside data, scored if it is there
    senses: data/gold/wordnet-gold/lu-synsets.tsv
    frames: data/gold/frames-multilingual # holds <lang>.jsonl

# A lexicon is generated for each language; add a line such as `pt: {min_score: 0.1}`.
languages:
  it: {min_score: 0.1}
  de: {min_score: 0.1}
  es: {min_score: 0.1}
  fr: {min_score: 0.1}
  nl: {min_score: 0.1}

# Outside data, on which the packaged multilingual model is scored if it is there.
multilingual_gold:
  de: data/gold/roles/wikipedia-de.jsonl
  it: data/gold/roles/wikipedia-it.jsonl
  es: data/gold/roles/wikipedia-es.jsonl
  fr: data/gold/roles/wikipedia-fr.jsonl
  nl: data/gold/roles/news-nl.jsonl

# `make model NAME=compressed` prunes the first teacher, and lets it learn from all. See docs/models.md.
compression:
  teachers: {bundled: 0.25, encoder: 0.75, ensemble: 0} # with their shares in the roles
  recipe:
    layers: 4 # of 6
    inner: 512 # of each layer's 1,536 units
    width: 128 # of the role labeller
    epochs: 24

# The contextual models of stages/training/dvc.yaml, which `make model NAME=…` trains. See docs/models.md.
contextual_device: auto # or cpu, cuda, cuda:N
contextual:
  student: &model # a small model, from nothing but FrameNet and `ensemble`
    corpus: fn17
    labels: data/weights/ensemble/frames # a teacher's weights for frames, or its roles as Parquet, or data/corpora for neither
    teacher: null # or the bundled model of a commit, whose labels are learnt
    release: null # or the bundled model of a commit, whose labeller goes on learning while the rest is kept
    visual: false
    languages: []
    transfer: null
    scored_as: student
    recipe:
      exemplars: [40, 40, 40, 40, 40, 40, 40, 40, 40, 40, 40, 40]
      repeats: 2 # of the full text, in each epoch
      batch_pieces: 12288
      learning_rate: 0.0005
      dropout: 0.05
      lexicon_weight: 0 # the teacher's labels hold the lexicon
    roles:
      exemplars: [1, 1, 1, 1, 1, 1, 1, 0.25] # the share of them, in each epoch
      finishing: 1 # further epochs, on the full text alone
      batch_words: 1800
      learning_rate: 0.002
      weight_decay: 0.05
      dropout: 0.15
    soup: [] # further recipes for roles; the labellers' weights are averaged
    words:
      epochs: 3
  bundled:
    <<: *model
    labels: data/predictions/fn17/encoder-roles.parquet
    release: &teacher # which was made as `student` is
      commit: 6626cc48cc76a92737c236d2d1302f936c8fa5e3
      sha256: 3c9bc7d20b7a1501986b65be511dd8e4b1b1ccc9c3d772fe0c502bfb7893fd79
    scored_as: rebuilt
    recipe: {}
    roles: &taught
      per_unit: 16
      exemplars: [0.5, 0.5, 0.5, 0.25]
      finishing: 1
      batch_words: 3600
      learning_rate: 0.0012
      weight_decay: 0.05
      dropout: 0.05
    soup:
      - {<<: *taught, exemplars: [0.15], finishing: 0, batch_words: 2400, learning_rate: 0.0008}
    words: null
  encoder:
    <<: *model
    labels: data/corpora
    teacher: *teacher
    scored_as: encoder
    recipe:
      base: &mpnet sentence-transformers/all-mpnet-base-v2@e8c3b32edf5434bc2275fc9bab85f82640a19130
      exemplars: [2, 0] # per unit, in each epoch
      batch_pieces: 768
      learning_rate: 0.00015
      layer_decay: 0.9
      frozen: 6 # of 12 layers
      dropout: 0.05
      lexicon_weight: 0 # the teacher's labels hold the lexicon
    roles: &short
      per_unit: 8
      exemplars: [1, 1, 1, 0.5]
      finishing: 1
      batch_words: 1800
      learning_rate: 0.0012
      weight_decay: 0.05
      dropout: 0.15
    soup:
      - &long
        <<: *short
        exemplars: [1, 1, 1, 1, 1, 1, 1, 1, 1, 0.5]
        batch_words: 2400
        learning_rate: 0.0015
        weight_decay: 0.1
        dropout: 0.2
      - <<: *long
        exemplars: [1, 1, 1, 1, 1, 1, 1]
        batch_words: 3000
        dropout: 0.3
    words: null
  ensemble: &ensemble
    <<: *model
    labels: data/corpora
    scored_as: ensemble
    recipe:
      base: *mpnet
      members: 5 # networks whose logits are averaged
      exemplars: [3, 3, 3, 0]
      batch_pieces: 1536
      learning_rate: 0.0001
      layer_decay: 0.85
  encoder-fn15:
    <<: *ensemble
    corpus: fn15
    scored_as: encoder
    words: null
  multilingual:
    <<: *model
    corpus: fn17 # or salsa, which is then learnt from its own labels, with no transfer
    labels: data/transfer
    languages: [de, it, es, fr, nl]
    teacher: *teacher
    transfer: {}
    scored_as: multilingual
    recipe:
      base: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@e8f8c211226b894fcb81acc59f3b34ba3efd5f42
      exemplars: [2, 2, 2, 0]
      batch_pieces: 768
      learning_rate: 0.0003
      layer_decay: 0.8
      frozen: 5
      dropout: 0
    roles:
      exemplars: [1, 1]
      batch_words: 1800
      learning_rate: 0.001
      dropout: 0.1
    words: null
  # A pair that shows what the visual and IMAGINED vectors add.
  small: &small
    <<: *model
    corpus: fn15
    labels: data/corpora
    scored_as: small
    recipe:
      members: 2
      exemplars: [10, 10, 10, 2]
      repeats: 3
      batch_pieces: 4096
      learning_rate: 0.0003
    roles: null
    words: null
  small-visual:
    <<: *small
    visual: true
    scored_as: small-visual
