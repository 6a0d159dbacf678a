import os
import re

import pytest

PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489"
    "0000000d49444154789c63f8ffff3f0005fe02fea735818400000000" + "49454e44ae426082"
)


def assets(workspace):
    folder = workspace.root / "site/assets"
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_every_way_to_name_a_file(workspace):
    names = ["a.png", "b c.png", "é.png", "1x.png", "2x.png", "bg.png", "v.mp4", "v.webm"]
    names += ["poster.png", "inline.png", "block.png", "css/deep.png", "demo/pic.png", "50%.png"]
    for name in [*names, "sample.png"]:
        workspace.write(name, PNG)
    workspace.write("css/main.css", '@import "more.css"; /* url(none.png) */')
    workspace.write("css/more.css", '@import "main.css"; h1 { background: url( deep.png?v=1 ) }')
    workspace.write("demo/page.html", '<img src="pic.png">')
    workspace.build("""
        ---
        css: css/main.css
        ---
        <!-- .slide: data-background-video="v.mp4,v.webm" -->
        ![a](/a.png) ![b](b%20c.png) ![e](e\u0301.png) <img alt="p" src="50%.png">
        <img alt="s" srcset="1x.png 1x, 2x.png 2x"> <video poster="poster.png"></video>

        ---
        <!-- .slide: data-background="bg.png" -->
        <style>p { background: url('block.png') }</style>
        <p style="background: url(inline.png)">x</p>
        <iframe src="demo/page.html"></iframe>

        `![x](sample.png)`
        """)
    assert assets(workspace) == {*names, "css/main.css", "css/more.css", "demo/page.html"}


@pytest.mark.parametrize(
    "form",
    [
        "![x]({})",
        "[x]({})",
        '<a href="{}">x</a>',
        '<p style="background: url({})">x</p>',
        '<!-- .slide: data-background-image="{}" -->',
    ],
)
def test_nothing_private_or_outside_is_copied(workspace, form):
    outside = workspace.root.parent / "outside.png"
    outside.write_text("SECRET")
    workspace.write(".env", "SECRET")
    workspace.write("answers.md", "SECRET")
    names = ["../outside.png", outside.as_posix(), ".env", "answers.md", "%2e%2e/outside.png"]
    if os.name != "nt":
        (workspace.root / "link.png").symlink_to(outside)
        (workspace.root / "env.png").symlink_to(".env")
        names += ["link.png", "env.png"]
    workspace.write("deck.md", "\n\n---\n\n".join(f"Text\n\n{form.format(n)}" for n in names))
    stderr = workspace.run("build", "deck.md").stderr
    assert len(re.findall(r"deck\.md:\d+: warning", stderr)) == len(names)
    assert assets(workspace) == set()
    assert "SECRET" not in workspace.read("site/index.html")


def test_a_name_in_the_wrong_case_works_and_warns(workspace):
    workspace.write("Dot.png", PNG)
    workspace.write("deck.md", "![x](dot.PNG)\n")
    assert "letter case" in workspace.run("build", "deck.md").stderr
    assert 'src="assets/Dot.png"' in workspace.read("site/index.html")


def test_links_are_rewritten_and_checked(workspace):
    workspace.write("slides/deep/b.md", "## B {#target}\n\n[back](../a.md)\n")
    workspace.write(
        "slides/a.md",
        """
        ## First slide

        [1](deep/b.md#target) [2](#first-slide) [3](deep/b.html)
        [4](deep/b.md#targt)
        [5](#/7)
        """,
    )
    stderr = workspace.run().stderr
    hrefs = re.findall(r'<a href="([^"]*)"', workspace.read("site/a.html"))
    assert hrefs == ["deep/b.html#/target", "#/0/0", "deep/b.html"]
    assert '<a href="../a.html"' in workspace.read("site/deep/b.html")
    assert re.findall(r"a\.md:(\d+): warning", stderr) == ["4", "5"]
    assert "did you mean 'target'?" in stderr
