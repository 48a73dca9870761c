"""What class lists call things, in the main European languages. Capitals and accents do not matter."""

import re
import unicodedata

# Where a list has two headings of one kind, the one that comes first here wins.
HEADINGS = {
    "name": """full name, name, names, display name, sortable name, first name last name, last name first name,
        first name surname, surname first name, first and last name, name and surname, name surname,
        last first, vollständiger name, vorname nachname, nachname vorname, name vorname, vor und nachname,
        nom complet, nom prénom, prénom nom, nom et prénom, nom, noms, nombre completo, nombre y apellidos,
        apellidos y nombre, apellidos y nombres, apellidos nombre, nombre apellido, nombre, nombres,
        nome completo, nome e cognome, cognome e nome, cognome nome, nominativo, nome, volledige naam, naam,
        namn, navn, nimi, imię i nazwisko, nazwisko i imię, jméno, meno, név, nume, ad soyad, adı soyadı,
        ονοματεπώνυμο, όνομα, фио, піб, student, students, pupil, pupils, learner, learners, participant,
        participants, attendee, member, members, player, players, person, people, schüler, schülerin,
        schüler in, schüler innen, teilnehmer, studierende, élève, élèves, étudiant, étudiants, alumno,
        alumno a, alumnos, estudiante, estudiantes, studente, studenti, alunno, aluno, alunos, leerling,
        elev, oppilas, uczeń, preferred name""",
    "given": """first name, first names, given name, given names, forename, forenames, first, given, fname,
        preferred first name, vorname, vornamen, rufname, prénom, prénoms, nome próprio, primeiro nome,
        voornaam, roepnaam, förnamn, fornavn, etunimi, imię, imiona, křestní jméno, keresztnév, prenume,
        имя, ім'я""",
    "particle": "tussenvoegsel, tussenvoegsels, voorvoegsel",
    "family": """last name, surname, family name, last, lname, second name, nachname, familienname,
        nom de famille, apellidos, apellido, primer apellido, apellido 1, apellido paterno, cognoms, cognome,
        sobrenome, apelido, achternaam, efternamn, efternavn, etternavn, sukunimi, nazwisko, příjmení,
        priezvisko, vezetéknév, soyad, soyadı, επώνυμο, фамилия, прізвище""",
    "second family": "segundo apellido, apellido 2, apellido materno",
    "team": """team, teams, team name, team number, team no, équipe, equipo, equipa, squadra, mannschaft, ploeg,
        lag, joukkue, zespół, drużyna, tým, csapat, echipa, takım, ομάδα, команда, group name, group, groups,
        group number, group no, project group, gruppe, gruppen, gruppenname, groupe, groupes, grupo, grupos,
        gruppo, gruppi, groep, groepen, grupp, grupper, ryhmä, ryhmät, grupa, grupy, skupina, csoport, grup,
        группа, група, group code, team id, group id, table""",
    "role": "role, roles, course role, user role, user type, rolle, rollen, rôles, rol, ruolo, papel, função, rola",
    "identity": """email, email address, mail, upn, participant id, id, id number, student number, user id,
        sis user id, sis login id, canvas user id, login id, login, username, e mail adresse, matrikelnummer,
        adresse de courriel, adresse e mail, courriel, correo, correo electrónico, dirección de correo,
        indirizzo email, endereço de email, e mailadres, e post""",
    "action": "user action, benutzeraktion, action de l'utilisateur, acción del usuario",
}
# "Student's name" and "Nom de l'élève" are the headings "name" and "nom".
WHOSE = re.compile(
    r"^(students?|pupils?|learners?|participants?|members?|players?|legal|schuler)(?=.)"
    r"|(?<=.)(of(the)?(student|pupil)|del(eleve|etudiant|alumno|estudiante)|doaluno|desschulers)$"
)
STAFF = re.compile(
    r"\b(ta|tas|staff|owner|manager|grader|admin\w*|\w*teacher\w*|teaching assistant|taenrollment|instructors?"
    r"|lecturer|tutor|faculty|observer\w*|designer\w*|course (builder|creator)|parent|guardian|organi[sz]\w+"
    r"|prof|profess?\w+|lehr\w+|trainer\w*|dozent\w*|enseignant\w*|docent\w*|insegnante|leraar|la?e?rare?"
    r"|opettaja|nauczyciel\w*|studentviewenrollment)\b"
)
NOT_A_PERSON = re.compile(
    r"(class |grand |overall |group )?(average|avg|mean(?! [a-z]+$)|median|(sub)?totals?|sum(?! [a-z]+$)|count"
    r"(?! [a-z]+$))\b.*|(max\w* |possible )?points( possible)?|(due )?date|maximum|minimum|manual posting"
    r"|student,? test|test student|.*previewuser.*|open classroom|end of \w+|sep=.?|#.*|page \d.*"
    r"|(generated|exported|printed|downloaded|created|(last )?updated|number of) .*"
    r"|\d+ (students|pupils|participants|people|rows|records|schuler|eleves|alumnos)\b.*"
    r"|(summe|gesamt\w*|anzahl|durchschnitt|mittelwert|moyenne|promedio|totale|totaal|gemiddelde|razem)\b.*"
    r"|(notes?|source|teacher|instructor|class|course|date|room|term) ?:.*"
)
TITLE = re.compile(
    r":$|\b(class|list|roster|period|course|section|semester|\w*liste|klasse|classe|clase|lista)\b"
)
TEAM = re.compile(r"(team|group|gruppe|groupe|equipe|equipo|grupo|table)\b")
LIST_MARK = re.compile(r"^(\(?\d{1,4}([.):]| -| (?=\w))|[-–—*•·◦▪●○‣\uf0b7]|\[[ x]?\])\s*")
SUFFIX = re.compile(r"[JS]r\.?|II|III|IV|Ph\.?D\.?")


def plain(text: str) -> str:
    """Without capitals and accents."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text[:200].strip().casefold()))
