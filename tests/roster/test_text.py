import json
import unicodedata
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from stateroom.engine.limits import ROSTER_BYTES, ROSTER_PEOPLE
from stateroom.engine.refusals import Malformed
from stateroom.roster import Person, read_roster

SAMPLES = Path(__file__).with_name("samples")
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())
NAMES = [Person("Zoë Müller"), Person("Søren van der Berg")]
TEAMS = [Person("Zoë Müller", "North"), Person("Søren van der Berg", "South")]


def spelled(text):
    """Keeps the cases short."""
    words = {
        "<Z>": "Zoë Müller",
        "<S>": "Søren van der Berg",
        "<z>": "Müller, Zoë",
        "<s>": "van der Berg, Søren",
    }
    for short, long in words.items():
        text = text.replace(short, long)
    return text


@pytest.mark.parametrize("name", EXPECTED)
def test_the_samples(name):
    assert msgspec.to_builtins(read_roster((SAMPLES / name).read_bytes())) == EXPECTED[name]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings(encoding, newline):
    text = (SAMPLES / "teams.csv").read_text("utf-8").replace("\n", newline)
    assert msgspec.to_builtins(read_roster(text.encode(encoding))) == EXPECTED["teams.csv"]


WITHOUT_TEAMS = {
    "family first": "<z>\n<s>",
    "either order": "<Z>\n<s>",
    "numbered": "1. <Z>\n2) <S>",
    "numbered, family first": "1. <z>\n2. <s>",
    "bullets": "• <Z>\n\n- <S>\n",
    "one line": "<Z>, <S>",
    "mail recipients": '"<z>" <z@example.org>; <S> <s@example.org>',
    "address and id in the name": "<Z> (z@example.org)\n<S> 20260017",
    "title and total": "Civics, period 3\n\n<Z>\n<S>\n\nTotal: 2",
    "title without a keyword": "POL 101 Fall 2026\n\n<Z>\n<S>",
    "label": "My lot:\n<Z>\n<S>",
    "no headings, private columns": "17,<Z>,z@example.org,8.5\n18,<S>,s@example.org,8.5",
    "one heading": "Student's name\n<z>\n<s>",
    "spaces and decomposed accents": unicodedata.normalize("NFD", " Zoë\xa0 Müller\u200b\n<S> "),
    "German": "Nr.;Name;Vorname\n1;Müller;Zoë\n2;van der Berg;Søren\n;Durchschnitt;",
    "Spanish": "Apellido(s);Nombre\nMüller;Zoë\nvan der Berg;Søren",
    "Dutch": "Roepnaam;Tussenvoegsel;Achternaam\nZoë;;Müller\nSøren;van der;Berg",
    "whole name beside a part": "Name,First name\n<Z>,Zoë\n<S>,Søren",
    "ids under Student": "Student,Name\n1001,<Z>\n1002,<S>",
    "roles": "Name,Role\nAda Byron,Non-editing teacher\n<Z>,Student\nAl Roy,TA\n<S>,",
    "titles like headings": "Course name,Civics\nStudents,2\nName,Score\n<Z>,1\n<S>,2\n2 students",
    "pages": "Name,Score\n<Z>,1\n\nSecond half\nName,Score\n<S>,2\nPrinted on 4 May",
    "note below": "Name,Email\n<Z>,z@example.org\n<S>,s@example.org\n\nDo not share this list.",
    "Canvas gradebook": "Student,ID,Section,Quiz (7)\n    Points Possible,,,(read only)\n"
    '"<z>",1,A,3\n"<s>",2,A,4\n"Student, Test",3,A,',
    "Canvas, names apart": "LastName,FirstName,ID\n    Points Possible,,\nMüller,Zoë,1\n"
    "van der Berg,Søren,2\nStudent,Test,3",
    "Blackboard": "Last Name\tFirst Name\tUsername\tTotal [Total Pts: 10] |1\nMüller\tZoë\tz\t1\n"
    "van der Berg\tSøren\ts\t2\nByron_PreviewUser\tAda\tab_previewuser\t",
    "Classroom grades": "Last Name,First Name,Email Address,Essay\nDate,,,4 May\nPoints,,,100\n"
    "Class average,,,80\nMüller,Zoë,z@example.org,70\nvan der Berg,Søren,s@example.org,90",
    "Classroom people": "Teachers\nAda Byron\nStudents\n2 students\n<Z>\n<S>",
    "staff below": "Students\n<Z>\n<S>\nTeachers\nAda Byron",
    "Teams grades": "Full Name,First Name,Last Name,Email Address,Assignments\n"
    "<Z>,Zoë,Müller,z@example.org,A\n"
    "<Z>,Zoë,Müller,z@example.org,B\n<S>,Søren,van der Berg,s@example.org,A",
    "Teams attendance": "1. Summary\nMeeting title\tCivics\nStart time\t5/4/26, 9:00 AM\n\n2. Participants\n"
    "Name\tFirst Join\tEmail\tParticipant ID (UPN)\tRole\n"
    "Ada Byron\t9:00\ta@example.org\ta@example.org\tOrganizer\n"
    "<Z>\t9:01\tz@example.org\tz@example.org\tPresenter\n<S> (Guest)\t9:02\t\t\tAttendee\n\n"
    "3. In-Meeting Activities\nName\tJoin Time\tEmail\tRole\n<S> (Guest)\t9:02\t\tAttendee",
    "Teams log": "Full Name\tUser Action\tTimestamp\n<Z>\tJoined\t9:00\n<S>\tJoined\t9:01\n<Z>\tLeft\t9:30",
}
WITH_TEAMS = {
    "declared separator": "sep=;\nName;Team\n<z>;North\n<s>;South",
    "spaces": 'name, team\n"<z>" , North\n <S>, "South"',
    "Markdown": "| Name | Team |\n|---|---|\n| <Z> | North |\n| <S> | South |",
    "team before group": "Group,Team,Name\n7b,North,<Z>\n7b,South,<S>",
    "French": "NOM;Prénom;Équipe\nMüller;Zoë;North\nvan der Berg;Søren;South",
    "labels": "North:\n<Z>\n\nSouth:\n<S>",
    "numbered rows": "#,Team,Name\n1,North,<Z>\n2,South,<S>",
    "labelled tables": "North:\nName,Score\n<Z>,1\n\nSouth:\nName,Score\n<S>,2",
    "two tables": "Name,Team\n<Z>,North\n\nTeam,Name\nSouth,<S>",
    "Canvas groups": 'name,canvas_user_id,sections,group_name,group_id\n"<z>",1,A,North,5\n"<s>",2,A,South,6',
    "Moodle": '"First name",Surname,"Email address",Groups\nZoë,Müller,z@example.org,North\n'
    'Søren,"van der Berg",s@example.org,South',
    "Blackboard groups": "Group Code*,User Name*,First Name,Last Name\n"
    "North,z,Zoë,Müller\nSouth,s,Søren,van der Berg",
}


@pytest.mark.parametrize("case", [*WITHOUT_TEAMS, *WITH_TEAMS])
def test_kinds_of_list(case):
    assert read_roster(spelled((WITHOUT_TEAMS | WITH_TEAMS)[case])) == (
        TEAMS if case in WITH_TEAMS else NAMES
    )


@pytest.mark.parametrize("line", ["{0},{1}", "{0}, {1}", "{1}\t{0}", "{0} - {1}"])
@pytest.mark.parametrize(
    "teams", [["Red", "Red", "Blue", "Blue"], "1122", ["Team A", "Team B", "Team C", "Team D"]]
)
def test_teams_without_headings(line, teams):
    people = list(map(Person, ["Ann Lee", "Bo Ek", "Cy Orr", "Jo Wu"], teams))
    assert read_roster("\n".join(line.format(person.name, person.team) for person in people)) == people


@pytest.mark.parametrize(
    "text", ["Li Wei\nLi Wei", "Name,Email\nLi Wei,-\nLi Wei,-", "Name,ID\nLi Wei,1\nLi Wei,2"]
)
def test_namesakes_are_two_people(text):
    assert read_roster(text) == [Person("Li Wei")] * 2


@pytest.mark.parametrize(
    "name",
    [
        "Max",
        "Max Sum",
        "Ann Marie van Berg.",
        "Sum Ting",
        "Page Turner",
        "Franz List",
        "Student 12",
        "Ta Anh",
        "李伟",
        "Seán MacÉil",
        "Ann Name",
    ],
)
@pytest.mark.parametrize("heading", ["", "Name\n"])
def test_unusual_names_are_kept(name, heading):
    assert read_roster(f"{heading}{name}\nBo Ek") == [Person(name), Person("Bo Ek")]


def test_a_team_has_one_spelling_and_may_be_missing():
    people = read_roster("Team,Name\nAverage Joes,Ann\naverage joes,Bo\nNo groups,Cy\n-,Di")
    assert [person.team for person in people] == ["Average Joes", "Average Joes", None, None]


def test_a_suffix_stays_last():
    assert read_roster("Name\nKing, Jr., Al\nAl King, Jr.") == [Person("Al King Jr.")] * 2


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (b"", "no students"),
        ("Name,Team\n", "no students"),
        ("Zoë,Müller\nLi,Wei", "row 1: It is not clear"),
        ("García López, María\nLi Wei, North", "row 1: It is not clear"),
        ("Ann Lee,A\nBo Ek,A\nCy Orr,B\nDi Wu,B", "row 1: It is not clear"),
        ("Who,Mark\nAnn Lee,7\nBo Ek,8", "row 1: It is not clear"),
        ("Username,Email\nann,a@example.org", "row 1: It is not clear"),
        ("a@example.org\nb@example.org", "row 1: It is not clear"),
        ("Surname,Called\nLee,Ann", "row 1: There are only family names"),
        ("Ann Lee,Student\nBo Ek,Student\nCy Orr,Student", "row 1: It is not clear"),
        ("Kid,Side\nAnn Lee,Red\nBo Ek,Red\nCy Orr,Red", "row 1: It is not clear"),
        ("Name\nAnn Lee, Bo Ek, Cy Orr", "row 2: There are several names"),
        ("a," * 30_000, "row 1: .* 20,000 columns"),
        ("Name,Name\nAnn,Bo", "row 1: Columns 1 and 2"),
        ("Name,Team\nLee, Ann,North", "row 2: There are more cells"),
        ("Name,Team\nLee,Ann,North", "row 2: There are more cells"),
        ('Name,Team\nAnn,"North\nBo,South', "row 2: A quotation mark"),
        ("Name,Email\nAnn,a@example.org\n,b@example.org", "row 3: There is an e-mail address but no name"),
        ("Name,ID,Team\nAnn,1,North\nAnn,1,South", "row 3: Ann has another team in row 2"),
        ("Ann\n" + "o" * 201, "row 2: A name may have at most 200"),
        ("Zoë Müller".encode().decode("cp1252"), "row 1: .* garbled"),
        ("Name\nMałgorzata Wałęsa".encode("cp1250"), "row 2: .* garbled"),
        (b"%PDF-1.7\nAnn", "not a class list"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a class list"),
        ("<html><table><tr><td>Ann", "not a class list"),
        (b"a" * (ROSTER_BYTES + 1), "at most 5 MB"),
        ("Ann Lee\n" * (ROSTER_PEOPLE + 1), "row 2001: .* at most 2,000 people"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_refusals_name_the_cause(source, reason):
    with pytest.raises(Malformed, match=reason):
        read_roster(source)


def test_the_largest_class():
    assert len(read_roster("Name\n" + "Ann Lee\n" * ROSTER_PEOPLE + "Total")) == ROSTER_PEOPLE


PIECES = [
    *',;\t|"\n\r :@1\0\x1b\ud800',
    "\n",
    "Name",
    "First name",
    "Surname",
    "Team",
    "Role",
    "Ann",
    "Li Wei",
    "2. ",
]


@seed(1)
@settings(max_examples=500, deadline=None, database=None)
@given(st.binary() | st.text() | st.lists(st.sampled_from(PIECES), min_size=5, max_size=40).map("".join))
def test_any_input_gives_people_or_one_line(source):
    try:
        people, reason = read_roster(source), ""
    except Malformed as error:
        people, reason = [], str(error)
    assert people or len(reason.splitlines()) == 1
    assert all(0 < len(person.name) <= 200 for person in people)
    msgspec.json.encode(people)


@pytest.mark.parametrize(
    "names",
    [["Ann", "Bo", "Cy", "Nev", "Di"], ["Ann", "Given", "Di"], ["DeÁndre Ruiz", "Siún NicÉinrí"]],
)
def test_a_name_that_looks_like_a_heading_or_a_fault_is_a_name(names):
    assert [person.name for person in read_roster("\n".join(names))] == names


def test_a_family_name_that_is_also_a_heading_cuts_nobody_off():
    people = read_roster("Lee, Ann\nPerson, Bo\nOak, Cy")
    assert [person.name for person in people] == ["Ann Lee", "Bo Person", "Cy Oak"]


def test_a_team_whose_name_has_a_word_for_staff_in_it_is_kept():
    people = read_roster("Team Designers\nAnn Lee\nParty Organisers:\nCy Oak\nTeachers\nMr Fox")
    assert [(each.name, each.team) for each in people] == [
        ("Ann Lee", "Team Designers"),
        ("Cy Oak", "Party Organisers"),
    ]


def test_those_who_have_left_and_aides_are_not_students():
    text = "Name,Role,Status\nAnn Lee,student,Active\nBo Ray,student,Dropped\nCy Oak,aide,Active"
    assert [person.name for person in read_roster(text)] == ["Ann Lee"]


def test_a_suffix_stays_at_the_end():
    assert read_roster('Name\n"Smith, John Jr."\nHenry Ford II')[0].name == "John Smith Jr."
