"""Italian."""

from frameid.text.languages.rules import ABBREVIATIONS, Language, words

_PRONOUNS = "(?:(?:glie|[mtscv]e)?(?:l[oaie]|ne)|gli|[mtscv]i)$"

ITALIAN = Language(
    "it",
    ("ita", "italian", "italiano"),
    words("""
        il lo la i gli le un uno una di del dello della dei degli delle dell al allo alla ai agli alle
        all da dal dalla dai dall in nel nello nella nei negli nelle nell su sul sulla sui sull con per
        tra fra ed ma se che perché come quando io tu lui lei noi voi loro mi ti si ci vi ne mio suo sua
        suoi sue nostro nostra questo questa questi queste quello quella cui chi tutto tutti essere sono
        è siamo era erano sia stato stata sarà avere ho ha abbiamo hanno aveva non più anche molto già
        ad li dagli dalle dallo sulle sugli sullo quest quell tutt anch senz dov cos com nessun qualcos
    """),
    phrase_openers=words("""
        il lo la l i gli le un uno una di d del dello della dei degli delle dell a ad al allo alla ai agli
        alle all da dal dalla dai dall in nel nella nei negli nelle nell su sul sulla per con
    """),
    pronouns=words("io tu lui lei egli ella esso essa noi voi loro essi esse lo la l li le mi ti ci vi ciò"),
    abbreviations=ABBREVIATIONS
    | words("Arch Art Avv Dott Geom Ing Mons On Rag Sigg art avv cap cfr dott ing on pag prof sec sig vol"),
    endings={
        "v": {
            "are": "o i a ano ato ata ati ate ò",
            "ere": "o e ono uto uta uti ute",
            "ire": "o e ono ito ita iti ite ì",
        },
        "n": {"o": "i", "a": "e", "e": "i"},
        "a": {"o": "a i e", "e": "i"},
    },
    reflexive=((r"(?<=[aei])rsi\b", "re"), (r"(?<=[ou])rsi\b", "rre")),
    clitics=(
        (rf"(?<=[aei]r){_PRONOUNS}", "e"),
        (rf"(?<=[ou]r){_PRONOUNS}", "re"),
        (rf"(?:(?<=ndo)|(?<=[aei]te)|(?<=iamo)){_PRONOUNS}", ""),
    ),
)
