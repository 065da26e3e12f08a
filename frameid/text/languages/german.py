"""German."""

from frameid.text.languages.rules import ABBREVIATIONS, Language, words

GERMAN = Language(
    "de",
    ("deu", "ger", "german", "deutsch"),
    words("""
        der die das den dem des ein eine einen einem einer eines kein keine ich du er sie es wir ihr
        mich dich ihn uns euch mir dir ihm ihnen sich man mein meine sein seine seinen seiner ihre ihren
        ihrer unser unsere dieser diese dieses diesen diesem wer was welche alle und oder aber denn
        sondern dass daß weil wenn ob als wie da in im an am auf aus bei beim mit nach von vom zu zum
        zur für durch gegen ohne um über unter vor zwischen bis seit bin bist ist sind war waren gewesen
        haben habe hat hatte hatten werden wird wurde wurden worden würde kann können muss muß müssen
        soll sollen will nicht auch nur noch schon so sehr hier dort dann ab ins ans seinem seines ihrem
        ihres meinen meiner meinem keinen keiner deren dessen denen dies sowie doch wo
    """),
    phrase_openers=words("""
        der die das den dem des ein eine einen einem einer eines in im an am auf aus bei beim mit nach von
        vom zum zur für
    """),
    abbreviations=ABBREVIATIONS
    | words("""
        Abb Abs Anm Art Bd Bsp Chr Dez Dipl Fa Fr Hl Hr Hrsg Ing Jh Jhd Kap Mio Mrd Okt Str Tel Tsd bspw bzgl
        dt ehem engl ev evtl exkl franz frz geb gem gest ggf griech hl inkl ital kath lat max mind sog vgl
        zzgl
    """),
    endings={"v": {"en": "e t te ten en", "ern": "ert erte erten", "eln": "elt elte elten"}},
    reflexive=((r"^sich ", ""),),
    particles=words("""
        ab an auf aus bei bereit dabei dar davon dazu durch ein empor entgegen fern fest fort frei gegenüber
        heim her herab heran heraus herbei herein herum herunter hervor hin hinaus hinein hinterher hinzu hoch
        los mit nach nahe nieder preis sicher stand statt teil um unter über überein vor voran voraus vorbei
        wahr weg weiter wieder zu zurecht zurück zusammen
    """),
    after_particle=words("und oder aber sondern sowie als wie bzw"),
    verb_last=True,
    compounds=True,
    capital_nouns=True,
)
