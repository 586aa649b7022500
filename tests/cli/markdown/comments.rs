//! Comments stay off the page, and the text that only looks like one stays on it.

use super::{assert_reads, assert_warns};

#[test]
fn comments_are_not_published() {
    assert_reads(&[
        ("a %% secret %% b %%secret%% c <!-- secret --> d", "p(a b c d)"),
        ("%%\nsecret\n\n```c\n%%\n```\n%%\na", "p(a)"),
        ("Text. %%secret\n\n- secret%% b", "p(Text. b)"),
        ("Take a %% b here. %% secret %% Done.", "p(Take a %% b here. Done.)"),
        ("Point x %% 2 secrets %% stays.", "p(Point x stays.)"),
        ("Shown %% a private aside %% words, a %% secret note %% b", "p(Shown words, a b)"),
        ("The answer %% secret\n\nsecret\n%%\n\nb", "p(The answer)p(b)"),
        ("The sum %% this is wrong %% holds", "p(The sum holds)"),
        ("Done in 2024%% secret %% and step 3 %% 2nd try %% too", "p(Done in 2024 and step 3 too)"),
        ("a {/* secret */} b\n\n{/*\nsecret\n\n# secret\n*/}\n\nc", "p(a b)p(c)"),
    ]);
}

#[test]
fn a_comment_may_open_anywhere() {
    assert_reads(&[
        ("## A %% secret\n\nsecret %%\n\nb", "h2(A)p(b)"),
        ("> [!note] A %% secret\n> secret %%\n> b", "box:note(title(A)p(b))"),
        ("|a|b|\n|-|-|\n|c. %% secret|\n|secret %%|d|", "table(tr(th(a)th(b))tr(td(c.)td(d)))"),
        ("|a|\n|-|\n<!-- |secret|\n|secret| -->\n%%|secret|%%\n|b|", "table(tr(th(a))tr(td(b)))"),
        ("|a|\n|-|\n<!-- secret -->\n|b|", "table(tr(th(a))tr(td(b)))"),
        ("<p>a %% secret %% b</p>", "p(a b)"),
        ("=== \"A %%secret%%\"\n    [[Other|b %%secret%%]]", "tabs(tab(A)panel(p(a[href=Other.html](b))))"),
        ("%%\n--8<-- \"gone.py\"\n%%\n<!--\n--8<-- \"gone.py\"\n-->", ""),
    ]);
}

#[test]
fn modulos_and_loop_bodies_stay_text() {
    assert_reads(&[
        ("Use total %% size, then count %% mod.", "p(Use total %% size, then count %% mod.)"),
        ("Use row_id %% numCols.\n\nOr h %% MOD. %% secret %%", "p(Use row_id %% numCols.)p(Or h %% MOD.)"),
        (
            "<p>Print \"%%\" or %% once.</p><p>Then %% again.</p>",
            "p(Print \"%%\" or %% once.)p(Then %% again.)",
        ),
        ("Write for (;;) {/* body */} here", "p(Write for (;;) {/* body */} here)"),
    ]);
}

#[test]
fn what_may_be_two_modulos_is_hidden_and_reported() {
    assert_warns(&[
        ("Use apples %% baskets and pears %% boxes.", "unclear-comment", 1, "p(Use apples boxes.)"),
        ("Put hash %% shards in slot %% size.", "unclear-comment", 1, "p(Put hash size.)"),
        ("Take n %% shards now or n %% 2.", "unclear-comment", 1, "p(Take n 2.)"),
    ]);
}

#[test]
fn an_unclosed_comment_is_reported() {
    assert_warns(&[
        ("a\n\n%%\nsecret", "unclosed-comment", 3, "p(a)"),
        ("a\n\n<!--\nsecret", "unclosed-comment", 3, "p(a)"),
        ("a <!-- b", "unclosed-comment", 1, "p(a <!-- b)"),
    ]);
}

#[test]
fn no_slip_in_a_fence_publishes_a_hidden_block() {
    assert_reads(&[
        ("```c:hidden\nsecret\n```", ""),
        ("```c [a hidden\nsecret\n```", ""),
        ("```c [a[0]] hidden file=\"b[1]\"\nsecret\n```", ""),
        ("```math hidden\nsecret\n```", ""),
    ]);
    assert_warns(&[("```c title=\"a hidden\nsecret\n```", "bad-value", 1, "")]);
}
