"""French. A pronoun after its verb has a hyphen, and so is a word already."""

from frameid.text.languages.rules import ABBREVIATIONS, Language, words

FRENCH = Language(
    "fr",
    ("fra", "fre", "french", "français"),
    words("""
        le la les un une des de du au aux en dans sur sous par pour avec sans entre vers chez et ou mais
        donc ni car si que qu qui quoi dont où comme quand je tu il elle on nous vous ils elles me te se
        lui leur leurs mon ma mes son sa ses notre nos votre vos ce cet cette ces cela tout tous toutes
        être suis est sommes sont était été sera soit avoir ai avons avez ont avait ne pas plus très
        aussi jusqu lorsqu puisqu quoiqu quelqu presqu hui
    """),
    phrase_openers=words("le la les l un une des de d du à au aux en dans sur par pour avec"),
    abbreviations=ABBREVIATIONS | words("Art MM Me Mgr Mlle Mme Pr Ste apr art av bd cf chap env ex vol éd"),
    endings={
        "v": {"er": "e es ent é ée és ées a ait aient ant", "ir": "i ie is ies it", "dre": "d du due dus"},
        "n": {"e": "es", "é": "és", "t": "ts", "r": "rs"},
        "a": {"e": "es", "é": "ée és ées", "t": "te ts tes"},
    },
    reflexive=((r"^s(?:e | ' )", ""),),
)
