"""Text pasted from a word processor or another forum, in a browser."""

import pytest

PASTE = """(area, [html, plain]) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/html", html);
  clipboardData.setData("text/plain", plain);
  const event = new ClipboardEvent("paste", {bubbles: true, cancelable: true, clipboardData});
  return area.dispatchEvent(event) ? null : area.value;
}"""

GOOGLE_DOCS = """<meta charset="utf-8"><b style="font-weight:normal;" id="docs-internal-guid-1">\
<p dir="ltr" style="margin-top:0pt;margin-bottom:0pt;"><span style="font-weight:400;color:#f00">It’s </span>\
<span style="font-weight:700;white-space:pre-wrap">very </span>\
<span style="font-weight:700;font-style:italic">dark</span></p><br>\
<p style="margin-bottom:0pt"><a href="https://example.org/" style="text-decoration:none">\
<span style="text-decoration:underline">Map</span></a></p>\
<ul><li><p><span style="font-weight:400">rope</span></p></li><ul><li><p>long</p></li></ul></ul></b>"""

WORD = """<html><head><style><!-- p.MsoNormal {margin:0} --></style></head><body><!--StartFragment-->
<p class=MsoNormal><b style='mso-bidi-font-weight:normal'>Run</b> — now,
<i>please</i><o:p></o:p></p><p class=MsoNormal><o:p>&nbsp;</o:p></p><p class=MsoNormal>Take:</p>
<p style='mso-list:l0 level1 lfo1'><![if !supportLists]><span style='mso-list:Ignore'>1.<span>&nbsp;
</span></span><![endif]>rope</p>
<p style='mso-list:l0 level2 lfo1'><span style='mso-list:Ignore'>o</span>long</p>
<p style='mso-list:l0 level1 lfo1'><span style='mso-list:Ignore'>2.</span>lamp</p></body></html>"""

LIBREOFFICE = """<style type="text/css">p { margin-bottom: 0.1in }</style>
<p><font color="#c9211e" face="Liberation Serif"><u>One</u></font><br/>
<strike>two</strike> style="x"</p>
<table><tr><th><p>HP</p></th><td style="border: none"><p>4</p></td></tr></table>"""

FORUM = """<blockquote><div><cite>Ash wrote: Mon 3 May</cite>Go <img class="smilies" alt=":)" src="a.gif">
</div></blockquote><img src="https://example.org/a.png"><script>a()</script>
<a href="javascript:a()">here</a><details><summary>Plan</summary>hide</details><pre>a\n  b</pre>"""


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (
            GOOGLE_DOCS,
            "It’s [b]very [i]dark[/i][/b]\n\n[url=https://example.org/]Map[/url]\n"
            "[list]\n[*]rope\n[list]\n[*]long\n[/list]\n[/list]",
        ),
        (
            WORD,
            "[b]Run[/b] — now, [i]please[/i]\n\nTake:\n\n"
            "[list=1]\n[*]rope\n[list]\n[*]long\n[/list]\n[*]lamp\n[/list]",
        ),
        (
            LIBREOFFICE,
            '[u]One[/u]\n[s]two[/s] style="x"\n\n[table]\n[tr][th]HP[/th][td]4[/td][/tr]\n[/table]',
        ),
        (
            FORUM,
            '[quote="Ash"]Go :)[/quote]\n[img]https://example.org/a.png[/img] here\n'
            '[spoiler="Plan"]hide[/spoiler]\n[code]a\n  b[/code]',
        ),
        (
            '<div class="secret"><div class="secret-label">Private to Bo</div>key</div>',
            "[private]key[/private]",
        ),
    ],
    ids=["google-docs", "word", "libreoffice", "forum", "secret"],
)
def test_formatted_text_becomes_bbcode(editor, html, expected):
    assert editor.locator("textarea").evaluate(PASTE, [html, "text"]) == expected


def test_bbcode_source_is_left_to_the_browser(editor):
    assert editor.locator("textarea").evaluate(PASTE, ["<pre>[b]a[/b]</pre>", "[b]a[/b]"]) is None
