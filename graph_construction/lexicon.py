"""Closed classes of English words that the rules consult. All are lower case, without full stops."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ABBREVIATIONS = _words("""
    mr mrs ms messrs dr prof rev fr sen sens rep reps gov gen lt col maj capt sgt cpl pvt pfc spc adm cmdr det supt
    insp atty hon pres st mt ft vs jr sr inc corp co ltd bros dept ave blvd no vol jan feb aug sep sept oct nov dec
    ala ariz calif colo conn fla ga kan ky md mich minn neb nev okla ore pa tenn va vt wis wyo
""")
