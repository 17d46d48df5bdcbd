"""The words that mark names in English news."""

from coburst.languages.naming.base import Naming, by_type

_TITLES = """
    president minister secretary chancellor premier senator sen rep representative gov governor mayor judge
    justice king queen prince princess pope emperor sheikh ayatollah archbishop cardinal bishop rev sir dame
    lord lady mr mrs ms dr prof professor gen general col colonel lt capt captain adm admiral sgt ceo cfo
    chairman chairwoman chair chief leader speaker director commissioner ambassador spokesman spokeswoman
    spokesperson envoy adviser advisor attorney counsel prosecutor officer sheriff coach pm mp mep ag
    congressman congresswoman treasurer commander executive
"""
_OPTIONAL_ENDS = "inc corp corporation co ltd limited plc llc group holding province prefecture"


class EnglishNaming(Naming):
    titles = frozenset(_TITLES.split())
    heads = by_type(
        place="""
            city county province state region district prefecture oblast governorate territory island isle
            river lake sea ocean gulf bay strait canal valley mountain desert peninsula coast beach strip
            park square street road avenue bridge dam airport station stadium palace castle tower base
            """,
        organisation="""
            ministry department agency administration authority office bureau service commission committee
            council congress parliament assembly senate house court party union association federation
            organization organisation institute university college school hospital foundation fund bank
            company corporation corp inc ltd plc group holding airline airway motor technology system news
            times post journal press army navy force guard fleet corps brigade police front movement board
            center centre network alliance coalition club fc
            """,
        other="""
            act law bill treaty agreement accord convention initiative war day week cup championship game
            olympics open prix award prize festival summit conference show index series
            """,
    )
    openers = by_type(place="mount mt lake cape fort port", other="hurricane typhoon cyclone storm operation")
    before = by_type(
        place="northern southern eastern western central northeastern northwestern southeastern southwestern",
        organisation="giant maker carmaker automaker firm startup retailer lender charity broadcaster",
        other="film movie album sitcom novel song",
    )
    after = by_type(
        place="province region county prefecture town village city island volcano river",
        organisation="ceo spokesperson spokesman spokeswoman employee executive shareholder militant",
        other="movie sequel trailer",
    )
    locatives = frozenset({"in", "near", "across", "into", "off"})
    optional_ends = frozenset(_OPTIONAL_ENDS.split())
    parts_ends = True
    optional_starts = frozenset({"the "})
    kind_before = "^(Hurricane|Typhoon|Cyclone|Storm) "
    adjective = r"(an|ese|ish|i|ch|ic|ine|ss|ek|ab|rat|im|ani|ali|yz)s?$"


NAMING = EnglishNaming
