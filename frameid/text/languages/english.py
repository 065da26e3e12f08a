"""English."""

from frameid.text.languages.rules import Language, words

_NEGATED = "do does did is are was were has have had wo ca could would should must need ai"

ENGLISH = Language(
    "en",
    ("eng", "english"),
    words("""
        a an the this that these those some any no every each either neither both all another other such
        i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself
        she her hers herself it its itself they them their theirs themselves one ones who whom whose which
        what whoever whatever whichever something anything nothing everything someone anyone everyone somebody
        anybody nobody everybody none there here where when why how then than so too very just also not
        be am is are was were been being have has had having do does did done doing will would shall should
        can could may might must ought cannot wo ca ai n't s t d ll m re ve
        and or but nor if because as although though while whereas unless until till whether since yet
        of in on at by for with without within from to into onto upon about above below over under up down out
        off through throughout between among against across along around before after during toward towards
        per via beyond behind beside besides despite near more most much many few less least own same only
        even ever never still again now thus however therefore yes oh mr mrs ms dr etc
    """),
    {f"{verb}nt": (verb, "n't") for verb in _NEGATED.split()}
    | {"gonna": ("gon", "to"), "wanna": ("wan", "to"), "gotta": ("got", "to")},
    (
        (r"(?<=\w{3})([iy])s(?=e[drs]?$|ers$|ing$|ation|able$)", r"\1z"),
        (r"(?<=\w{3})([iy])z(?=e[drs]?$|ers$|ing$|ation|able$)", r"\1s"),
        (r"(?<=\w\w[^aeou])our(?=s?$|ed$|ing|abl|ite|ful|less|hood|al|er)", "or"),
        (r"(?<=\w\w[^aeou])or(?=s?$|ed$|ing|abl|ite|ful|less|hood|al|er)", "our"),
        (r"(?<=\w\w[tb])re(?=s?$)", "er"),
        (r"(?<=\w\w[tb])er(?=s?$)", "re"),
        (r"(?<=\w{3})ence(?=s?$|less)", "ense"),
        (r"(?<=\w{3})ense(?=s?$|less)", "ence"),
        (r"(?<=\w\w[ea])ll(?=ed$|ing$|[eo]rs?$|ous)", "l"),
        (r"(?<=\w\w[ea])l(?=ed$|ing$|[eo]rs?$|ous)", "ll"),
        (r"(?<=\w{3})ogue(?=s?$)", "og"),
        (r"(?<=\w{3})og(?=s?$)", "ogue"),
        (r"(?<=\w)[ao]e(?=\w{3})", "e"),
    ),
)
