"""Replies, forwards and notices, as mail programs write them. The mails are model-written."""

import textwrap
from email.message import EmailMessage

import pytest
from reportlab.pdfgen.canvas import Canvas

from bartgraphsumm import Document, read
from bartgraphsumm.corpus.cleaning import texts_of
from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.corpus.corpora import Corpus
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm_english.blocks import Role
from bartgraphsumm_english.mail.pasted import set_aside_in

NEW = "The work now starts on 9 June and will cost 52,000 pounds."
OLD = "The roof repairs at the Tarn Street depot will start on 14 April and will cost 38,000 pounds in all."
WROTE = "On Mon, 3 Mar 2025 at 09:12, Dov Hallam <dov@example.org> wrote:"
HEADER = "From: Dov Hallam <dov@example.org>\nSent: Monday, March 3, 2025 9:12 AM\nTo: Ilse\nSubject: Roof\n"
FORWARDED = (
    "---------- Forwarded message ---------\nFrom: Dov Hallam <dov@example.org>\nDate: Mon, 3 Mar 2025 at 09:12\n"
    "Subject: Roof\nTo: Ilse Varrow <ilse@example.org>, Petra Olm <\npetra@example.org>\n"
)


def quoted(text):
    lines = (line for paragraph in text.split("\n") for line in textwrap.wrap(paragraph, 70) or [""])
    return "\n".join(f"> {line}".rstrip() for line in lines)


def as_html(text):
    return text.replace("<", "&lt;").replace("\n", "<br>")


def mail(body, subject="Re: Roof", subtype="plain", **options):
    message = EmailMessage()
    message["Subject"] = subject
    message.set_content(body, subtype=subtype, **options)
    return message


@pytest.fixture
def reading(tmp_path):
    def document_of(message):
        (tmp_path / "a.eml").write_bytes(message.as_bytes())
        document = read(tmp_path / "a.eml")
        assert all(block.reason for block in document.blocks if block.role is Role.HISTORY)
        return document

    return document_of


def body(document):
    return " ".join(document.body.text.split())


def set_aside(document, reason):
    return " ".join(" ".join(block.text for block in document.blocks if block.reason == reason).split())


HISTORIES = {
    "Gmail": f"{WROTE}\n\n{quoted(OLD)}",
    "Gmail, wrapped": f"On Mon, Mar 3, 2025 at 9:12\u202fAM Dov Hallam <\ndov@example.org> wrote:\n{quoted(OLD)}",
    "Gmail, without a verb": f"2025-03-03 9:12 GMT+01:00 Dov Hallam <dov@example.org>:\n{quoted(OLD)}",
    "Apple": quoted(f"On 3 Mar 2025, at 09:12, Dov Hallam wrote:\n\n{OLD}"),
    "Thunderbird": f"On 03/03/2025 09:12, Dov Hallam wrote:\n{quoted(OLD)}",
    "Yahoo": f"    On Monday, 3 March 2025 at 09:12:08 GMT, Dov Hallam <dov@example.org> wrote:  \n \n {OLD}",
    "Zoho": f"---- On Mon, 03 Mar 2025 09:12:00 +0000 Dov <dov@example.org> wrote ---\n\n{OLD}",
    "Outlook": f"{HEADER}\n{OLD}",
    "Outlook, ruled": f"{'_' * 32}\n{HEADER}\n{OLD}",
    "Outlook, divided": f"-----Original Message-----\n{HEADER}\n{OLD}",
    "Outlook, in bold": f"*From:* Dov Hallam\n*Sent:* Monday\n*To:* Ilse\n\n{OLD}",
    "Outlook for Mac": f"From: Dov <dov@example.org>\nDate: Monday, 3 March 2025 at 09:12\nTo: Ilse\n\n{OLD}",
    "Outlook in German": f"Von: Dov Hallam\nGesendet: Montag, 3. März 2025 09:12\nAn: Ilse\nBetreff: Dach\n\n{OLD}",
    "Outlook in French": f"De\xa0: Dov Hallam\nEnvoyé\xa0: lundi 3 mars 2025 09:12\nÀ\xa0: Ilse\n\n{OLD}",
    "German": f"Am 03.03.2025 um 09:12 schrieb Dov Hallam:\n{quoted(OLD)}",
    "French": f"Le lun. 3 mars 2025 à 09:12, Dov Hallam <dov@example.org> a\nécrit\xa0:\n\n{quoted(OLD)}",
    "Spanish": f"El lun, 3 mar 2025 a las 9:12, Dov (<dov@example.org>) escribió:\n{quoted(OLD)}",
    "Chinese": f"Dov Hallam <dov@example.org> 于2025年3月3日周一 09:12写道：\n{quoted(OLD)}",
    "GroupWise": f'>>> "Dov Hallam" <dov@example.org> 3/3/2025 9:12 AM >>>\n{OLD}',
    "GroupWise, quoted": f">>> On 3/3/2025 at 9:12 AM, Dov Hallam <dov@example.org> wrote:\n{quoted(OLD)}",
    "nested": f"{WROTE}\n{quoted(f'Is that so?{chr(10)}{WROTE}{chr(10)}{quoted(OLD)}')}",
    "wrapped again": f"{WROTE}\n> {OLD[:67]}\n{OLD[68:73]}\n> {OLD[74:]}",
}


@pytest.mark.parametrize("history", HISTORIES.values(), ids=HISTORIES)
def test_history_is_set_aside_in_a_mail_and_in_a_pasted_text(reading, history):
    text = f"{NEW}\n\nIlse\n\n{history}\n"
    for document in (reading(mail(text)), reading(mail(as_html(text), subtype="html")), Document(text)):
        assert body(document) == f"{NEW} Ilse"
        assert "38,000" in set_aside(document, "quoted mail")
    assert texts_of(Cluster.of_texts("1", [text]), should_clean=False) == [f"{NEW}\nIlse"]


@pytest.mark.parametrize(
    "history",
    [
        f"<div class=gmail_quote><div class=gmail_attr>{as_html(WROTE)}</div><blockquote class=gmail_quote>{OLD}",
        f"<div class=moz-cite-prefix>On 3/3/25 09:12, Dov wrote:</div><blockquote type=cite><pre>{OLD}</pre>",
        f"<hr><div id=divRplyFwdMsg><b>From:</b> Dov<br><b>Sent:</b> Monday</div><div>{OLD}</div>",
        f"<div class=ydp1yahoo_quoted><div>{as_html(WROTE)}</div><div>{OLD}</div></div>",
        f"<p>On 3 March, Dov wrote:</p><blockquote><p>{OLD}</p></blockquote>",
        f"<p>From: Dov<br>To: Ilse<br>Subject: Roof</p><p>{OLD}</p>",
    ],
    ids=["Gmail", "Thunderbird", "Outlook", "Yahoo", "bare tags", "short header"],
)
def test_history_is_set_aside_in_html(reading, history):
    assert body(reading(mail(f"<div>{NEW}</div>{history}", subtype="html"))) == NEW


@pytest.mark.parametrize(
    "page",
    [
        f"<blockquote style='margin-left: 40px; border: none'>{NEW}</blockquote>Call me.",
        f"<blockquote>{NEW}</blockquote>Call me.<blockquote type=cite>{OLD}</blockquote>",
    ],
)
def test_what_a_reply_only_indents_is_its_own(reading, page):
    assert body(reading(mail(page, subtype="html"))) == f"{NEW} Call me."


@pytest.mark.parametrize("opening", ["On Monday, Dov wrote:", "Dov wrote on 3 March:", "--- Previous message ---"])
def test_what_a_reply_corrects_is_history_without_quoting_marks(reading, opening):
    assert body(reading(mail(f"{NEW}\n\n{opening}\n\n{OLD}"))) == NEW


def test_a_stock_phrase_makes_a_disclaimer_of_what_follows_no_name(reading):
    notice = "This email and any files sent with it are confidential. Nothing in it is binding."
    assert body(reading(mail(f"{NEW}\n\n{notice}"))) == NEW


def test_a_new_mail_keeps_what_it_cites_unless_it_corrects_it(reading):
    assert body(reading(mail(f"{NEW}\n\n{quoted(OLD)}", "Roof"))) == NEW
    for note in ("Pin this up.", "The depot has not seen this:"):
        assert body(reading(mail(f"{note}\n\n{quoted(OLD)}", "Roof"))) == f"{note} {OLD}"


@pytest.mark.parametrize("subject", ["Re: Roof", "Roof"])
def test_a_sign_before_a_figure_is_no_quoting_mark(reading, subject):
    rates = "The rates:\n> 50 units: 4 pounds\n< 50 units: 5 pounds"
    assert body(reading(mail(f"{rates}\n\n{WROTE}\n{quoted(OLD)}", subject))) == " ".join(rates.split())


@pytest.mark.parametrize(
    "text",
    [
        f"{NEW}\n\n> 14 April is the day.",
        f"> 14 April is the day.\n\n{NEW}",
        f"Dov wrote:\n> 14 April is the day.\n\n{NEW}",
        f"{NEW}\n\n> 14 April is\n> the day.\n\n> 38,000 pounds is the price.\n\nSent from my iPhone",
    ],
)
def test_a_quoted_line_may_open_with_a_figure(reading, text):
    assert body(reading(mail(text))) == NEW


@pytest.mark.parametrize("text", ["> 50 units are left.\nOrder no more.", "We need:\n> 50 units"])
def test_a_mail_may_open_or_end_with_a_bound(reading, text):
    assert reading(mail(text)).body.text == text


@pytest.mark.parametrize("subtype", ["plain", "html"])
def test_dashes_with_two_spaces_open_no_signature(reading, subtype):
    text = f"Hello,\n--  \n{NEW}\n-- \nIlse"
    assert body(reading(mail(as_html(text) if subtype == "html" else text, subtype=subtype))) == f"Hello, {NEW}"


SIGNED = f"{NEW}\n\nRegards,\nIlse Varrow\n0113 496 0000"


@pytest.mark.parametrize(
    "last",
    [
        "The price does not include the scaffold.",
        "Visitors must be signed in at all times.",
        "All measurements are in millimetres, not inches.",
        "We are not liable for the second crate, since your driver signed for it.",
    ],
)
def test_a_writer_may_go_on_under_her_signature(reading, last):
    assert body(reading(mail(f"{SIGNED}\n\n{last}"))).endswith(last)


@pytest.mark.parametrize(
    "last",
    [
        "Nothing in this email shall be deemed to create a contract.",
        "You are receiving this email because you are our customer. To unsubscribe, click here.",
        "© 2025 Varrow Roofing. All rights reserved.\n\nWant to change how you receive these emails?",
        "Think before you print. Only print this email if you must.",
        "Views expressed in this email are my own.",
    ],
)
def test_small_print_about_the_mail_itself_is_set_aside(reading, last):
    assert body(reading(mail(f"{SIGNED}\n\n{last}"))).endswith("0113 496 0000")


def test_a_link_in_outlook_s_plain_version_gives_its_words(reading):
    text = "See the plan<https://example.org/a> or ask ann@example.org<mailto:ann@example.org>."
    assert body(reading(mail(text))) == "See the plan or ask ann@example.org."


def test_a_phone_may_leave_out_the_line_breaks_of_its_plain_version(reading):
    divider = "-------- Original message --------"
    run_together = divider + HEADER.replace("\n", " ") + OLD
    assert body(reading(mail(f"{NEW}\n{run_together}"))) == NEW
    forward = mail(run_together, "Fwd: Roof")
    forward.add_alternative(as_html(f"{divider}\n{HEADER}\n{OLD}"), subtype="html")
    assert body(reading(forward)) == OLD


def test_a_thread_that_is_saved_as_a_page_loses_its_history(tmp_path):
    (tmp_path / "a.html").write_text(f"<title>Re: Roof</title><p>{NEW}<hr><p>{as_html(HEADER)}<p>{OLD}")
    assert body(read(tmp_path / "a.html")) == NEW


@pytest.mark.parametrize(
    "notice",
    [
        "DISCLAIMER: NOTHING IN THIS COMMUNICATION IS TAX ADVICE. WE DO NOT GUARANTEE THAT IT IS COMPLETE.",
        "Varrow Hallam will never change its bank details by email. Please telephone before you send money.",
        "Calls may be recorded for training purposes.",
        "PRIVILEGED AND CONFIDENTIAL. Do not forward, copy or disclose.",
        "This message is strictly private. If you got it by accident, please let us know.",
    ],
)
def test_a_firm_s_warning_under_the_name_is_a_disclaimer(reading, notice):
    assert set_aside(reading(mail(f"{NEW}\n\nIlse\n\n{notice}")), "disclaimer") == notice


def test_answers_between_quoted_lines_are_kept(reading):
    text = f"See below.\n\n{WROTE}\n{quoted(OLD)}\nno, in June\n> And the door?\n\nYes.\n"
    page = (
        f"See below.<div class=gmail_quote><div>{as_html(WROTE)}</div><blockquote class=gmail_quote>{OLD}</blockquote>"
        "<div>no, in June</div><blockquote class=gmail_quote>And the door?</blockquote><div>Yes.</div></div>"
    )
    for document in (reading(mail(text)), reading(mail(page, subtype="html")), Document(text)):
        assert body(document) == "See below. no, in June Yes."


@pytest.mark.parametrize(
    "text",
    [
        "Here is my ticket.\nFrom: Leeds\nTo: York\nDate: 4 March 2025\nIt cost 12 pounds.",
        "Send these to ann@example.org by 12:00 on 3 March 2025:\nThe lease.\nThe keys.",
        "It is bad. At 10:30 on 3 March 2025 the inspector wrote:\nThe boiler is unsafe.\nWe must shut it off.",
        "The boiler is not safe.\nThe inspector wrote:\nThe boiler leaks.\nWe must shut it off.",
        "The poll is in.\n>50% of the staff agree.",
        "On 3 March the landlord wrote:\nThe rent is due.\nI think that he is wrong.",
    ],
)
def test_a_reply_s_own_words_may_look_like_history(reading, text):
    assert reading(mail(text)).body.text == text
    assert Document(text).body.text == text


FORWARDS = {
    "Gmail": f"{FORWARDED}\n{OLD}",
    "Outlook": f"{HEADER}\n{OLD}",
    "Apple": "Begin forwarded message:\n\n" + quoted(f"From: Dov <dov@example.org>\nSubject: Roof\n\n{OLD}"),
}


@pytest.mark.parametrize("forward", FORWARDS.values(), ids=FORWARDS)
@pytest.mark.parametrize("note", ["", "FYI", "Ann, can you deal with this by Friday? I am not in until 12 May."])
def test_a_forward_under_a_slight_note_is_the_content(reading, note, forward):
    document = reading(mail(f"{note}\n\n{forward}", "Fwd: Roof"))
    assert body(document) == f"{note} {OLD}".strip()
    assert "Dov" in set_aside(document, "mail header")


@pytest.mark.parametrize("forward", FORWARDS.values(), ids=FORWARDS)
@pytest.mark.parametrize("note", [NEW, "The date below is wrong.", "Brack will not do the roof after all."])
def test_a_forward_under_a_correcting_note_is_history(reading, note, forward):
    assert body(reading(mail(f"{note}\n\n{forward}", "FW: Roof"))) == note


def test_no_signature_stands_between_a_note_and_what_it_forwards(reading):
    note = "Tell the staff.\n\nThanks,\nIlse Varrow\nPartner\n\nP.S. Bring the keys"
    attached = mail(note, "Fwd: Roof")
    attached.add_attachment(mail(OLD, "Roof"))
    for message in (attached, mail(f"{note}\n\n{FORWARDED}\n{OLD}", "Fwd: Roof")):
        assert body(reading(message)) == f"Tell the staff. P.S. Bring the keys {OLD}"


def test_a_forwarded_reply_loses_its_own_history_and_signature(reading):
    forwarded = FORWARDED.replace("Subject: ", "Subject: Re: ")
    text = f"FYI\n\n{forwarded}\n{NEW}\n-- \nDov Hallam\n\n{WROTE}\n{quoted(OLD)}"
    assert body(reading(mail(text, "Fwd: Re: Roof"))) == body(Document(text)) == f"FYI {NEW}"


@pytest.mark.parametrize(("note", "expected"), [("See this.", f"See this. {OLD}"), (NEW, NEW)])
def test_a_mail_may_be_forwarded_as_an_attachment(reading, caplog, note, expected):
    message = mail(note, "Fwd: Roof")
    message.add_attachment(mail(OLD, "Roof"))
    assert (body(reading(message)), caplog.text) == (expected, "")


def test_a_reply_that_only_points_below_gives_what_it_quotes(reading):
    assert body(reading(mail(f"Adding Ann.\n\n{HEADER}\n{OLD}"))) == f"Adding Ann. {OLD}"
    assert body(reading(mail(f"Approved\n\n{HEADER}\n{OLD}"))).endswith("Approved")


def test_a_thread_that_is_pasted_oldest_first_keeps_its_latest_mail():
    answer = HEADER.replace("March 3", "March 4").replace("Subject: ", "Subject: RE: ")
    assert body(Document(f"{HEADER}\n{OLD}\n\n{answer}\n{NEW}")) == f"{OLD} {NEW}"
    assert body(Document(f"{answer}\n{NEW}\n\n{HEADER}\n{OLD}")) == NEW


def test_an_article_keeps_the_mail_that_it_prints():
    text = f"The council released this mail on Tuesday:\n{HEADER}\n{OLD}\nThe mayor resigned."
    assert Document(text).body.text == text


@pytest.mark.parametrize("above", ["MEMO", "Varrow LLP\nFor internal use only.", "Dear Sir,\nHere is the memo."])
def test_a_memo_is_no_quoted_mail(above):
    text = f"{above}\nTo: All staff\nFrom: Ilse Varrow\nDate: 4 March 2025\nSubject: Roof\n{NEW}"
    assert Document(text).body.text == text


def test_notes_with_a_title_keep_what_follows_the_mail_that_they_print():
    text = f"Notes on the case\nThe tenant complained twice.\n{HEADER}\n{OLD}\nAppendix\nWe closed the case."
    assert Document(text).body.text == text


def test_a_header_under_a_title_is_the_mail_s_own():
    answer = HEADER.replace("March 3", "March 4").replace("Subject: ", "Subject: RE: ")
    assert body(Document(f"Ilse Varrow\n{answer}\n{NEW}\n\n{HEADER}\n{OLD}")) == f"Ilse Varrow {NEW}"


@pytest.mark.parametrize("opening", [HEADER, WROTE], ids=["Outlook", "Gmail"])
def test_a_printed_thread_loses_its_history(tmp_path, opening):
    canvas = Canvas(str(tmp_path / "a.pdf"))
    for number, line in enumerate(["Hi Dov,", "", NEW, "", *opening.split("\n"), *textwrap.wrap(OLD, 70)]):
        canvas.drawString(72, 700 - 14 * number, line)
    canvas.save()
    document = read(tmp_path / "a.pdf")
    assert body(document) == f"Hi Dov, {NEW}"
    assert {block.page for block in document.blocks} == {1}


@pytest.mark.parametrize(
    "text",
    [
        f"**{NEW}**\n\n**From:** Dov Hallam  \n**Sent:** Monday, March 3, 2025 9:12 AM  \n**To:** Ilse\n\n{OLD}",
        f"{WROTE}\n\n{quoted(OLD)}\n\n*{NEW}*",
    ],
    ids=["above", "below"],
)
def test_a_thread_in_markdown_keeps_only_its_reply(tmp_path, text):
    (tmp_path / "a.md").write_text(text)
    document = read(tmp_path / "a.md")
    assert body(document) == NEW
    assert "38,000" in set_aside(document, "quoted mail")


def test_no_news_is_taken_for_a_mail(shared_data):
    clusters = Corpus([shared_data / "multi_news" / "test.source"]).read(warns=False)
    assert not any(set_aside_in(document.text) for cluster in clusters for document in cluster.documents)


@pytest.mark.parametrize(
    "disclaimer",
    [
        "This message is confidential. If you have received it in error, please tell the sender.",
        "CONFIDENTIALITY NOTICE: The contents of this email and any attachments are intended solely for the addressee.",
        "The information transmitted is intended only for the person to whom it is addressed. Any review or use by "
        "others is prohibited.\n\nWe accept no liability for viruses.\n\nVarrow LLP is registered in England, no. 123.",
        "Disclaimer\n\nAny views expressed are those of the author and not necessarily those of the firm.",
        "Please consider the environment before printing this e-mail.",
        "We never change our bank details. This email is confidential. If you are not the addressee, delete it.",
        "This email is intended only for the person named above and may be private.\n\nWe take no papers by fax.",
        "This email has been checked for viruses by Orrin antivirus software.\nwww.example.org",
        "Privileged and confidential. If you are not the named addressee, do not read on.\n\n"
        "Our staff have no authority to enter into contracts. Our standard terms govern all of our work.",
    ],
)
@pytest.mark.parametrize("width", [72, 999])
def test_a_disclaimer_is_set_aside_in_any_wording(reading, disclaimer, width):
    wrapped = "\n".join(textwrap.fill(line, width) for line in disclaimer.split("\n"))
    own = f"Dov,\n\n{NEW}\n\nKind regards,\nIlse Varrow\nPartner\n\nP.S. Bring the keys."
    for document in (reading(mail(f"{own}\n\n{wrapped}", "Roof")), Document(f"{own}\n\n{wrapped}")):
        assert body(document) == " ".join(own.split())
        assert set_aside(document, "disclaimer") == " ".join(disclaimer.split())


@pytest.mark.parametrize(
    "text",
    [
        "This email is confidential. We will close the plant and sell the land.",
        "The plant will close.\nThis message is confidential until Friday. Do not copy or disclose it.",
        "A virus is going round.\nDo not open attachments unless you know the sender. Delete any that you have.",
        "Our footer changes.\nPlease add this:\nIf you are not the intended recipient, delete this message.",
        "A payslip went astray.\nIt did not reach the intended recipient, and the firm has told the regulator.",
        "Dear all,\nThis email is confidential and is meant only for the board. Do not disclose it.\nIlse",
        "Dear all,\nThe merger is agreed.\nThis email is confidential. Do not disclose or copy it.",
        "The audit is done.\nKey Findings\nThe firm accepts no liability for the flood.\nThe insurer pays the rest.",
        "We have moved.\nOur registered office is now in Tarn Street. Please delete the old address.",
        "We have news.\nNew Address\nOur registered office has moved to Tarn Street.",
        "We can start.\nOur Terms\nWe accept no liability for any damage to the floor.\nRegards,\nIlse",
        "The newsletter is moving.\nTo unsubscribe, ring Ann.\nThe next issue is about roofs.",
        "The newsletter is a nuisance.\nPlease tell me how to unsubscribe from it.",
        "Your order is held.\nYou are receiving this email because your card was declined.",
        "Dear all,\nYou are receiving this email because you signed up for the trip. The coach leaves at nine.",
        "We met.\nWe have only addressed the contract and the question of liability.",
        "External: the walls need paint.\nInternal: the floors need sanding.",
        "Good news.\nThis email confirms that the contract is binding. You must not disclose or copy its terms.",
        "The picnic is on.\nIlse\nPlease consider the environment and bring your own cups.",
        "It went well.\nIlse\nAlso, the auditors are regulated by the state, so they must see the accounts.",
        "Book this.\nFrom: Orrin\nSent: by lorry\nTo: Leeds\nIt must be kept cold.",
        "The roof is mended.\nSent from my iPhone last night, the photo shows the new tiles. It is blurred.",
    ],
)
def test_a_mail_about_secrets_or_viruses_keeps_its_text(reading, text):
    assert reading(mail(text, "News")).body.text == text


@pytest.mark.parametrize(
    ("above", "below", "reason"),
    [
        ("", "-- \nIlse Varrow\nPartner", "signature"),
        ("", "Sent from my iPhone", "signature"),
        ("", "Get Outlook for Android<https://example.org/a>", "signature"),
        (
            "CAUTION: This email originated from outside of the organization. Do not click links or open attachments "
            "unless you recognize the sender and know the content is safe.",
            "",
            "warning about the sender",
        ),
        ("[EXTERNAL EMAIL]", "", "warning about the sender"),
        ("You don't often get email from a@example.org. Learn why this is important", "", "warning about the sender"),
        ("", "Roofs mailing list\nroofs@example.org\nhttps://example.org/listinfo/roofs", "footer of a mailing list"),
        (
            "",
            'You received this message because you are subscribed to the "Roofs" group.\n'
            "To unsubscribe from this group, send an email to leave@example.org.",
            "footer of a mailing list",
        ),
    ],
)
@pytest.mark.parametrize("subtype", ["plain", "html"])
def test_what_a_program_adds_is_set_aside_with_its_reason(reading, subtype, above, below, reason):
    text = f"{above}\n\n{NEW}\n\n{below}"
    document = reading(mail(as_html(text) if subtype == "html" else text, "Roof", subtype))
    assert (body(document), set_aside(document, reason)) == (NEW, " ".join((above + below).split()))


def test_a_heading_is_no_name_under_which_all_is_a_disclaimer(reading):
    text = (
        "Two matters.\nStaff Changes\nThis email is confidential and must not be disclosed.\nAnn will leave the firm."
    )
    assert body(reading(mail(text, "News"))).endswith("Ann will leave the firm.")


def test_a_postscript_under_the_signature_stays(reading):
    assert body(reading(mail(f"{NEW}\n-- \nIlse\n\nPS: Bring the keys."))) == f"{NEW} PS: Bring the keys."


@pytest.mark.parametrize("text", ["", "Sent from my iPhone", "Thanks,\nIlse"])
def test_a_subject_may_be_all_that_a_mail_says(reading, text):
    assert body(reading(mail(text, "The depot is shut today"))).startswith("The depot is shut today")


def test_what_the_html_strikes_out_is_not_read_from_the_plain_version(reading):
    message = mail("It starts on 14 April 9 June.", "Roof")
    message.add_alternative("<p>It starts on <s>14 April</s> 9 June.</p>", subtype="html")
    assert body(reading(message)) == "It starts on 9 June."


def test_a_saved_page_is_read_with_the_style_sheets_in_its_file(tmp_path):
    message = mail(f"<link rel=stylesheet href=cid:a><p>{NEW}</p><p class=old>{OLD}</p>", subtype="html")
    message.add_related(".old { display: none }", subtype="css", cid="<a>")
    (tmp_path / "a.mhtml").write_bytes(message.as_bytes())
    assert body(read(tmp_path / "a.mhtml")) == NEW


def test_a_file_with_nothing_but_notices_is_refused_with_their_reasons(reading):
    with pytest.raises(InputError, match=r"no text but what is set aside \(signature\)"):
        reading(mail("Sent from my iPhone", subject=""))
