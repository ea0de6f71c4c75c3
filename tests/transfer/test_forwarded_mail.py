import pytest

from tests.support.import_files import read, said, saved

THEIRS = "My name is Jan Sowa. I live in Gdansk."
JAN = "Jan Sowa <jan@example.net>"
HEADERS = {
    "Gmail, Turkish": f"---------- Forwarded message ---------\nGönderen: {JAN}\nDate: 4.3.2024 8:15\n",
    "Yahoo, Italian": f"  ----- Messaggio inoltrato ----- Da: {JAN}A: adaInviato: 4 marzo 2024Oggetto: Ciao",
    "Yahoo, Ukrainian": f" ----- Переслане ----- Від: {JAN}Кому: adaНадіслано: 4 березня 2024Тема: Привіт",
    "Thunderbird, Czech": f"-------- Přeposlaná zpráva --------\nPředmět: \tAhoj\nDatum: \t4. 3. 2024 8:15\n"
    f"Od: \t{JAN}\n",
    "Outlook, Hungarian": f"{'_' * 32}\nFeladó: {JAN}\nElküldve: 2024. március 4. 8:15\nTárgy: Szia\n",
    "Outlook, Greek": f"Από: {JAN}\nΣτάλθηκε: Δευτέρα, 4 Μαρτίου 2024 8:15 πμ\nΠρος: Ada\nΘέμα: Γεια\n",
    "Outlook, French": f"*De :* {JAN}\n*Envoyé :* lundi 4 mars 2024 08:15\n*À :* Ada\n*Objet :* Salut\n",
    "Outlook for Mac, Finnish": f"{JAN} kirjoitti 4.3.2024 8.15:\n",
    "Outlook for Mac, Slovak": f"4. 3. 2024, 8:15 používateľ\n{JAN} napísal:\n",
    "Apple Mail, Swedish": f"Vidarebefordrat mejl:\n\nFrån: {JAN}\nÄmne: Hej\nDatum: 4 mars 2024 08:15:00\n",
    "Foxmail, Chinese": f"发件人：{JAN}\n发送时间：2024年3月4日 08:15\n收件人：Ada\n主题：你好\n",
    "Naver, Korean": f"보낸 사람: {JAN}\n받는 사람: Ada,\n Bo <bo@example.org>\n제목: 안녕\n",
}


def mail(tmp_path, subject, body, headers=""):
    text = f"From: ada@example.org\nSubject: {subject}\n{headers}Date: 5 Mar 2024 09:00 +0000\n\n{body}\n"
    return read(saved(tmp_path, "a.eml", text), me=["ada@example.org"])


@pytest.mark.parametrize("subject", ["Fwd: Hello", "A subject that she rewrote"])
@pytest.mark.parametrize("client", HEADERS)
def test_forwarded_text_is_kept_as_anothers_in_any_client_and_language(tmp_path, client, subject):
    own, forwarded = said(mail(tmp_path, subject, f"Have a look.\n\n{HEADERS[client]}\n{THEIRS}")[0])
    assert own == ("user", "Have a look.")
    assert forwarded[0] == "other" and forwarded[1].endswith(THEIRS)


@pytest.mark.parametrize("client", HEADERS)
def test_the_message_below_a_reply_is_left_out(tmp_path, client):
    memories, _ = mail(tmp_path, "AW: Hello", f"Gladly.\n\n{HEADERS[client]}\n{THEIRS}")
    assert said(memories) == [("user", "Gladly.")]


def test_what_may_be_a_header_in_a_reply_is_kept_but_not_as_the_owners(tmp_path):
    rest = f"Od: Jan Sowa\nWysłano: 4 marca 2024 08:15\nDo: Ada\nTemat: Hej\n\n{THEIRS}"
    assert said(mail(tmp_path, "ODP: Hej", f"Gladly.\n\n{rest}")[0]) == [("user", "Gladly."), ("other", rest)]


def test_a_forward_that_is_quoted_line_by_line_is_kept(tmp_path):
    body = f"Look.\n\nInizio messaggio inoltrato:\n\n> Da: {JAN}\n> Oggetto: Ciao\n>\n> {THEIRS}"
    own, forwarded = said(mail(tmp_path, "I: Ciao", body)[0])
    assert own == ("user", "Look.") and forwarded[0] == "other" and THEIRS in forwarded[1]


@pytest.mark.parametrize(
    "subject", ["ENC: Oi", "İLT: Selam", "[club] Fw: Hi", "転送：こんにちは", "Hi (fwd)"]
)
def test_a_forward_with_no_header_is_not_the_owners_and_the_report_says_so(tmp_path, subject):
    memories, report = mail(tmp_path, subject, THEIRS)
    assert said(memories) == [("other", THEIRS)] and "does not show where" in report.notices[0]


@pytest.mark.parametrize("subject", ["Party", "Re: Fwd: Party"])
@pytest.mark.parametrize(
    "body",
    [
        "I live in Porto.\n\nPhone: +351 21 555 0199\nMail: ada@example.org\nWeb: https://example.org",
        "Come along:\n\nWhen: 4 May 2024, 18:00\nWhere: my place\nBring: a chair\nDress: warm",
        "--- My plan ---\nI row at 6:30.\n\nWrite to Bo <bo@example.org> before May 2025:\nthe boat.",
    ],
)
def test_the_owners_own_lists_and_signature_stay_theirs(tmp_path, body, subject):
    assert said(mail(tmp_path, subject, body)[0]) == [("user", body)]


def mailbox(*mails):
    start = "From 1@xxx Tue Mar 05 09:00:00 +0000 2024"
    return "".join(
        f"{start}\nX-Gmail-Labels: {labels}\nFrom: {by}\n\n{body}\n\n" for labels, by, body in mails
    )


@pytest.mark.parametrize(
    ("sent", "trash"),
    [
        ("Gesendet", "Papierkorb,Geöffnet"),
        ("=?UTF-8?Q?Archiv=C3=A9s,Envoy=C3=A9?=", "Ouvert,Corbeille"),
        ("Wysłane", "Kosz"),
        ("Отправленные", "=?UTF-8?B?0JrQvtGA0LfQuNC90LA=?="),
        ("送信済み", "迷惑メール"),
    ],
)
def test_gmails_labels_are_known_in_other_languages(tmp_path, sent, trash):
    text = mailbox((trash, "x@example.net", "You won."), (sent, "ada@example.org", "I row."))
    memories, report = read(saved(tmp_path, "all.mbox", text))
    assert said(memories) == [("user", "I row.")]
    assert [(skip.reason, skip.count) for skip in report.skips] == [("mail in spam or trash", 1)]


@pytest.mark.parametrize(
    "line",
    ["From Friday we close at 16:30.", "From May 2025 on, at 09:00.", "From here it is 10:30\nPS: run"],
)
def test_a_line_that_starts_with_from_does_not_end_a_mail(tmp_path, line):
    body = f"First.\n\n{line}\n\nLast."
    text = mailbox(("Sent", "ada@example.org", body), ("Sent", "ada@example.org", "Next."))
    assert said(read(saved(tmp_path, "all.mbox", text))[0]) == [("user", body), ("user", "Next.")]


def skips(report):
    return [(skip.reason, skip.count) for skip in report.skips]


@pytest.mark.parametrize("mark", ["", "> "])
@pytest.mark.parametrize(
    "line",
    [
        "W dniu 4.03.2024 o 08:15, Jan Sowa pisze:",
        "Dne 4. 3. 2024 v 8:15 Jan Sowa napsal(a):",
        "04.03.2024 08:15, Ян Сова пишет:",
        "Jan Sowa/Sales@Example wrote on 03/04/2024 08:15:00 AM:",
        f"---- On Mon, 04 Mar 2024 08:15:00 +0100 {JAN} wrote ---",
        "2024년 3월 4일 (월) 오전 8:15, Jan Sowa <\njan@example.net>님이 작성:",
    ],
)
def test_an_attribution_with_no_address_or_colon_or_wrapped_ends_the_owners_words(tmp_path, line, mark):
    memories, report = mail(tmp_path, "Re: Hello", f"Gladly.\n\n{line}\n{mark}{THEIRS}")
    assert [text for role, text in said(memories) if role == "user"] == ["Gladly."]
    assert len(memories) + report.skipped == 2


@pytest.mark.parametrize("line", ["The plan for 4 May 2024, 18:00:", "This is what I wrote by 04.03.2024:"])
def test_the_owners_own_dated_line_is_no_attribution(tmp_path, line):
    memories, report = mail(tmp_path, "Re: Hello", f"{line}\nI row.")
    assert (said(memories), report.skipped) == ([("user", f"{line}\nI row.")], 0)


@pytest.mark.parametrize("quoted", [f"> {THEIRS}\n> Bye", f"{HEADERS['Outlook, Greek']}\n{THEIRS}"])
def test_quoted_text_that_is_left_out_is_counted_once(tmp_path, quoted):
    assert skips(mail(tmp_path, "Re: Hi", f"Yes.\n\n{quoted}")[1]) == [("the text that a mail quotes", 1)]
    assert skips(mail(tmp_path, "Re: Hi", quoted)[1]) == [("mail with no text of its own", 1)]
    assert skips(mail(tmp_path, "Fwd: Hi", f"Look.\n\n{quoted}")[1]) == []


def test_attachments_are_counted_but_not_the_same_text_as_html(tmp_path):
    forms = "--i\n\nLook.\n--i\nContent-Type: text/html\n\n<p>Look.</p>\n--i--"
    parts = [
        f"multipart/alternative; boundary=i\n\n{forms}",
        f"message/rfc822\n\nFrom: {JAN}\nContent-Type: multipart/mixed; boundary=i\n\n{forms}",
        "application/pdf\n\n%PDF",
    ]
    body = "".join(f"--o\nContent-Type: {part}\n" for part in parts) + "--o--"
    memories, report = mail(tmp_path, "Hi", body, "Content-Type: multipart/mixed; boundary=o\n")
    assert said(memories) == [("user", "Look.")]
    assert skips(report) == [("an attachment or further part of a mail", 2)]
