"""Dutch."""

from frameid.text.languages.rules import ABBREVIATIONS, Language, words

DUTCH = Language(
    "nl",
    ("nld", "dut", "dutch", "nederlands"),
    words("""
        de het een geen van in op aan met voor door naar uit bij over om tot te onder tussen zonder en
        of maar want dat als omdat dan toen ik je jij hij zij ze we wij jullie me mij hem haar ons hen
        hun zich men mijn onze uw die deze dit wie wat welke alle er hier daar zijn is ben was waren
        geweest hebben heb heeft had hadden worden wordt werd werden zal zullen zou kan kunnen moet
        moeten niet ook nog al wel zo af toe mee zouden
    """),
    phrase_openers=words("de het een van in aan met voor door naar bij"),
    abbreviations=ABBREVIATIONS
    | words("""
        Dhr Drs Ing Ir Mevr Mw afd art bijv blz bv dhr dr drs evt excl ing incl ir jl mevr mln mr mw nr prof
        resp zgn
    """),
    endings={"v": {"en": "t te ten de den en"}},
    reflexive=((r"^zich ", ""),),
    particles=words("""
        aan achter af bekend bij binnen deel dicht dood door gevangen in kwijt los mee na neer om onder op
        open over plaats rond samen stil tegen terecht terug toe uit vast voor voorbij voort vrij weg
    """),
    after_particle=words("""
        en of maar want dat als omdat dan toen te aan bij door in met na naar om op over tegen tijdens tot uit
        van vanwege voor voordat nadat wegens zonder
    """),
    verb_last=True,
    compounds=True,
)
