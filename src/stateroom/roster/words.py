"""What class lists call things, in the main European languages. Capitals and accents do not matter."""
# ruff: noqa: RUF001

import re
import unicodedata

# Where a list has two headings of one kind, the one that comes first here wins.
HEADINGS = {
    "name": """full name, name, names, display name, sortable name, first name last name, last first,
        last name first name, first name surname, surname first name, first and last name, name and surname,
        name surname, vollständiger name, vorname nachname, nachname vorname, name vorname, vor und nachname,
        nom complet, nom prénom, prénom nom, nom et prénom, nom, noms, nombre completo, nombre y apellidos,
        apellidos y nombre, apellidos y nombres, apellidos nombre, nombre apellido, nombre, nombres,
        nome completo, nome e cognome, cognome e nome, cognome nome, nominativo, nome, volledige naam, naam,
        namn, navn, nimi, imię i nazwisko, nazwisko i imię, jméno, meno, név, nume, ad soyad, adı soyadı,
        ονοματεπώνυμο, όνομα, фио, піб, student, students, pupil, pupils, learner, learners, participant,
        participants, attendee, member, members, team member, group member, player, players, person, people,
        schüler, schülerin, schüler in, schüler innen, teilnehmer, studierende, élève, élèves, étudiant,
        étudiants, alumno, alumno a, alumnos, estudiante, estudiantes, studente, studenti, alunno, aluno,
        alunos, leerling, elev, oppilas, uczeń, preferred name""",
    "given": """first name, first names, given name, given names, forename, forenames, first, given, fname,
        preferred first name, vorname, vornamen, rufname, prénom, prénoms, nome próprio, primeiro nome,
        voornaam, roepnaam, förnamn, fornavn, etunimi, imię, imiona, křestní jméno, keresztnév, prenume,
        adı, имя, ім'я""",
    "particle": "tussenvoegsel, tussenvoegsels, voorvoegsel",
    "family": """last name, last names, surname, surnames, family name, last, family, lname, second name,
        nachname, familienname, nom de famille, apellidos, apellido, primer apellido, apellido 1,
        apellido paterno, cognoms, cognome, sobrenome, apelido, achternaam, efternamn, efternavn, etternavn,
        sukunimi, nazwisko, příjmení, priezvisko, vezetéknév, soyad, soyadı, επώνυμο, фамилия, прізвище""",
    "second family": "segundo apellido, apellido 2, apellido materno",
    "team": """team, teams, team name, team number, team no, project team, assigned team, équipe, equipo,
        equipa, squadra, mannschaft, ploeg, lag, joukkue, zespół, drużyna, tým, csapat, echipa, takım, ομάδα,
        команда, group name, group, groups, group number, group no, project group, gruppe, gruppen,
        gruppenname, groupe, groupes, grupo, grupos, gruppo, gruppi, groep, groepen, grupp, grupper, ryhmä,
        ryhmät, grupa, grupy, skupina, csoport, grup, группа, група, group code, team id, table""",
    "role": """role, roles, course role, user role, user type, enrollment type, rolle, rollen, rol, ruolo,
        papel, função, rola, status, enrollment status""",
    "identity": """email, email address, mail, upn, id, id number, student number, user id, sis user id,
        sis login id, canvas user id, login id, login, username, e mail adresse, matrikelnummer,
        adresse de courriel, adresse e mail, courriel, correo, correo electrónico, dirección de correo,
        indirizzo email, endereço de email, e mailadres, e post""",
    "action": "user action, benutzeraktion, action de l'utilisateur, acción del usuario",
}
# "Student's name" and "Nom de l'élève" are the headings "name" and "nom".
WHOSE = re.compile(
    r"^(students?|pupils?|learners?|participants?|members?|players?|schuler)(?=..)|^(legal|your)"
    r"|(?<=.)(of(the)?(student|pupil)|del(eleve|etudiant|alumno|estudiante)|doaluno|desschulers)$"
)
STAFF = re.compile(
    r"\b(ta|aide|dropped|withdrawn|inactive|staff|owner|manager|grader|admin\w*|\w*teacher\w*"
    r"|teaching assistant|(ta|studentview)enrollment"
    r"|instructors?|lecturer|tutor|faculty|observer\w*|designer\w*|course (builder|creator)|parent|guardian"
    r"|(co)?organi[sz]\w+|profess?\w+|lehr\w+|trainer\w*|dozent\w*|enseignant\w*|docent\w*|insegnante"
    r"|leraar|larare|opettaja|nauczyciel\w*)\b"
)
_SUMS = (
    "average|avg|mean|median|maximum|minimum|subtotal|totals?|sum|count|points|date|students|pupils|people"
    "|participants|rows|records|summe|gesamt|anzahl|durchschnitt|mittelwert|schuler|moyenne|eleves|promedio"
    "|alumnos|totale|totaal|gemiddelde|razem"
)
_OF_SUMS = "class|grand|overall|group|team|section|number|of|in|enrolled|possible|due|score|grade"
NOT_A_PERSON = re.compile(
    rf"[\W\d]*(({_OF_SUMS})\W+)*({_SUMS})([\W\d]+({_SUMS}|{_OF_SUMS}))*(:.*|[\W\d]*)"
    r"|student, ?test|test student|.*previewuser.*|manual posting|open classroom|sep=.?|# \D[^,]*|page \d.*"
    r"|(report )?(generated|exported|printed|downloaded|created|(last )?updated)(:| (on|by|at|from|\d)).*"
    r"|end of \w+|(notes?|source|teacher|instructor|class|course|room|term) ?:.+"
    r"|max\W+points|.*\b(this|is|are|not|please|for) .*[.!]"
    r"|st(an)?d(ard)?\W*dev\w*\W*|#[a-z/]+[!?]?|[\W_]+"
)
TITLE = re.compile(r"\b(class|student list|list of|roster|period|course|semester|\w*liste|klasse|classe)\b")
NO_ONES_NAME = re.compile(r"\b(\w*names?|students?|pupils?|schuler\w*|nom|nombres?|alumn\w+|eleves?)\b")
TEAM = re.compile(r"(team|group|gruppe|groupe|equipe|equipo|grupo|table)\b")
LABEL = re.compile(rf"{TEAM.pattern} [^,:]+|[^,]+:|teachers|instructors|staff")
NOT_A_TEAM = re.compile(
    r"(?i)^(\W+|n/a|none|no (team|groups?)|not in a group|unassigned)$|\S+@\S+|(?<=\d)\.0$"
)
LIST_MARK = re.compile(r"^([(#]?\d{1,4}([.):]| -| (?=\w))|[-–—*•·◦▪●○‣\uf0b7]|\[[ x]?\])\s*")
NOT_OF_A_NAME = re.compile(r"(?<!\S)(\S+@\S+|\W?\w{0,3}\d{6,}\W?|\((Guest|External|Unverified)\))(?!\S)")
PARTICLE = re.compile(r"(?i)(van|von|de|del|della|di|da|dos|du|le|la|ter|ten) ")
SUFFIX = re.compile(r"[JS]r\.?|II|III|IV|Ph\.?D\.?")
# What the wrong encoding leaves in a name: a capital or a sign in mid-word, or nothing but accents.
GARBLED = re.compile(
    r"(?<!M)(?<!Ma)(?<!Ni)[a-z](?<![DL][ae])[À-ÞŠŽŸŒ]"  # but for McÉ, MacÉ, NicÉ, DeÁ and the like
    r"|[A-Z][À-ÞŠŽŸŒ][a-z]|\w[¡-©¬®-³¶¸¹¼-¿†‡‰ˆ˜›‹‚„√]|[à-ÿ]{5}|[ƒ\ufffd]"
)


def plain(text: str) -> str:
    """Without capitals and accents."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text[:200].strip().casefold()))
