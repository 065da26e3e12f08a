"""Spanish."""

from frameid.text.languages.rules import ABBREVIATIONS, Language, words

_PRONOUNS = "(?:[mts]e|n?os|l[aoe]s?){1,2}$"

SPANISH = Language(
    "es",
    ("spa", "spanish", "español"),
    words("""
        el la los las lo un una unos unas de del al en con por para sin sobre entre desde hasta ni pero
        si que porque como cuando donde yo tú él ella ellos ellas nosotros usted me te se nos le les mi
        su sus nuestro nuestra este esta estos estas esto ese esa eso quien cual todo todos ser es son
        soy somos era fue fueron sea sido estar está están haber he ha hemos han había hay no más muy ya
        también
    """),
    phrase_openers=words("el la los las un una de del a al en con por para"),
    pronouns=words("yo tú él ella ello usted ustedes nosotros ellos ellas lo la le les me te nos esto eso"),
    abbreviations=ABBREVIATIONS
    | words("Art Av Avda Dra Dña EE Excmo Gral Ing Lic Sra Sres Srta Sta Sto Ud Uds aprox art cap núm pág"),
    endings={
        "v": {
            "ar": "o a as an ado ada ados adas ó",
            "er": "o e en ido ida idos idas ió",
            "ir": "o e en ido ida idos idas ió",
        },
        "n": {"o": "os", "a": "as", "e": "es"},
        "a": {"o": "a os as", "e": "es"},
    },
    reflexive=((r"(?<=[aeií]r)se\b", ""),),
    clitics=tuple(  # the pronouns bring an accent with them: "vendiéndola"
        (rf"[{plain}{accented}](r|ndo){_PRONOUNS}", rf"{plain}\1") for plain, accented in ("aá", "eé", "ií")
    ),
)
