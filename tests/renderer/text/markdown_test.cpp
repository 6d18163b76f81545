#include <catch2/catch_test_macros.hpp>

#include "tests/renderer/text/support.hpp"

namespace ima2ui::test {
namespace {

using text::Block;
using text::Container;

/// Each block is its containers, its kind and its spans. A marked span is written as {b:text}.
std::string outline(std::string_view source, const Value& sources = {}) {
    const text::Document document = text::parse_markdown(text::cleaned(source), sources);
    std::string all;
    for (const Block& block : document.blocks) {
        std::string prefix;
        for (std::uint32_t at = block.container; at != text::none; at = document.containers[at].parent) {
            const Container& container = document.containers[at];
            const std::array<std::string, 6> names{"quote", "item", std::to_string(container.number),
                                                   "todo",  "done", "note" + std::to_string(container.number)};
            prefix.insert(0, names.at(static_cast<std::size_t>(container.kind)) + "/");
        }
        const std::array<std::string, 5> kinds{"", "h" + std::to_string(block.level) + " ", "code ", "rule",
                                               block.is_head ? "th " : "td "};
        all +=
            (&block == document.blocks.data() ? "" : " ¶ ") + prefix + kinds.at(static_cast<std::size_t>(block.kind));
        for (std::uint32_t index = block.first_span; index < block.end_span; ++index) {
            const auto& [begin, end, marks, link] = document.spans[index];
            std::string tag = std::string(marks.bold ? "b" : "") + (marks.italic ? "i" : "") +
                              (marks.strike ? "s" : "") + (marks.code ? "c" : "") + (marks.raised ? "^" : "");
            if (link != text::none) tag += "<" + document.links[link] + ">";
            if (!tag.empty()) all += "{" + tag + ":";
            all += document.text.substr(begin, end - begin) + (tag.empty() ? "" : "}");
        }
    }
    return all;
}

void check_all(std::initializer_list<std::pair<std::string_view, std::string_view>> cases) {
    for (const auto& [source, expected] : cases) {
        CAPTURE(source);
        CHECK(outline(source) == expected);
    }
}

TEST_CASE("styles nest and mix") {
    check_all({
        {"a **b** *c* _d_ __e__ ~~f~~ `g`", "a {b:b} {i:c} {i:d} {b:e} {s:f} {c:g}"},
        {"***both*** and **bold *inner* bold**", "{bi:both} and {b:bold }{bi:inner}{b: bold}"},
        {"*a **b***", "{i:a }{bi:b}"},
        {"*foo**bar**baz*", "{i:foo}{bi:bar}{i:baz}"},
        {"**Note:**text and **注意：**これ", "{b:Note:}text and {b:注意：}これ"},
        {"`a *b* \\` and `` a`b ``", "{c:a *b* \\} and {c:a`b}"},
        {"\\*not\\* &lt;b&gt; &#x2192; &nope; a<br>b", "*not* <b> → &nope; a\nb"},
    });
}

TEST_CASE("labels, names and sums are not Markdown") {
    for (const char* text : {"-",
                             "+",
                             "*",
                             "7.",
                             "#",
                             ">",
                             ">>",
                             "---",
                             "****",
                             "#23",
                             "-0.5%",
                             "+1 (555) 234-5678",
                             "4.8",
                             "file_name_here",
                             "src/**/*.cpp and lib/**/*.h, *.png or art/*/lod/*.fbx",
                             "rock_*_n.dds, rock_*_d.dds and tree_*.fbx",
                             "__init__.py calls __call__(self)",
                             "a_b and c_d",
                             "2*3*4",
                             "2 * 3 * 4",
                             "~5 to ~7",
                             ">5 ms",
                             "**** **** 4242",
                             "C:\\Users\\me\\.cache",
                             "handlers[0](event)",
                             "vector<int>",
                             "[draft]",
                             "*.cpp and *.hpp",
                             "a | b"}) {
        CHECK(outline(text) == text);
    }
}

TEST_CASE("only web addresses become links") {
    check_all({
        {"[a **b**](https://x.example/p_(q) \"title\")",
         "{<https://x.example/p_(q)>:a }{b<https://x.example/p_(q)>:b}"},
        {"(see https://x.example/a_b_c).", "(see {<https://x.example/a_b_c>:https://x.example/a_b_c})."},
        {"<http://x.example>", "{<http://x.example>:http://x.example}"},
        {"[https://good.example](https://other.example)", "{<https://other.example>:https://good.example}"},
        {"![map](https://x.example/m.png)", "{<https://x.example/m.png>:map}"},
        {"[a](javascript:alert(1)) [b](file:///notes.txt) [c]()", "a b c"},
    });
}

TEST_CASE("a bare address ends at CJK text") {
    check_all({
        {"詳細はhttps://x.example/aを参照", "詳細は{<https://x.example/a>:https://x.example/a}を参照"},
        {"https://x.example에서 **보기**", "{<https://x.example>:https://x.example}에서 {b:보기}"},
        {"<https://x.example/東京>", "{<https://x.example/東京>:https://x.example/東京}"},
        {"https://x.example/café", "{<https://x.example/café>:https://x.example/café}"},
    });
}

TEST_CASE("an address with CJK letters in its host is no link to another host") {
    for (const std::string text : {"https://www.例.example/a", "https://my会社.example", "https://x.example.みんな"})
        CHECK(outline(text) == text);
}

TEST_CASE("an address keeps the CJK letters that begin a part of its path or query") {
    for (const std::string address : {"https://x.example/wiki/東京", "https://x.example/s?q=한국+음식&lang=ko",
                                      "https://x.example/a#概要", "https://x.example/w/東京2020大会_(夏)/人々"}) {
        for (const char* after : {"", " を参照", "。次", "【注】", "．", "～"})
            CHECK(outline(address + after) == test::concat("{<", address, ">:", address, "}", after));
    }
    for (const auto& [address, after] :
         {std::pair("https://x.example/w/東京/a", "を参照"), std::pair("https://x.example/w/東京", "を参照"),
          std::pair("https://x.example/docs/", "をご覧ください"), std::pair("https://x.example/", "了解更多")})
        CHECK(outline(test::concat(address, after)) == test::concat("{<", address, ">:", address, "}", after));
    CHECK(outline("https://で始まる") == "https://で始まる");
}

TEST_CASE("a bar in a formula or in code stays in its cell") {
    const auto row = [](const std::string& cells) { return outline("a | b | c\n-|-|-\n" + cells); };
    CHECK(row(R"(| Length | \(|v| = x^2\) | speed |)") == row("| Length | `\\|v\\| = x^2` | speed |"));
    CHECK(row("| Or | `a || b` | either |") == row(R"(| Or | `a \|\| b` | either |)"));
    CHECK(outline("`a|b` | c\n-|-\n1 | 2") == outline("`a\\|b` | c\n-|-\n1 | 2"));
    // These need their bars.
    CHECK(row("| ` | key | ` |") == row(R"(| \` | key | \` |)"));
    CHECK(row("| $$ | x^2 | $$ |") == row(R"(| \$\$ | x^2 | \$\$ |)"));
}

TEST_CASE("TeX shows as written") {
    check_all({
        {R"(Speed is $$v_0 * k \cdot t_1 * 2$$ here)", R"(Speed is {c:v_0 * k \cdot t_1 * 2} here)"},
        {R"($$n$$ or $$ a = b*c*d $$ or $$\$5 \_ x^2$$)", R"({c:$$n$$} or {c:a = b*c*d} or {c:\$5 \_ x^2})"},
        {R"(**Sum:**\(\sum_i \{x_i\}\), \( n \)*th*)", R"({b:Sum:}{c:\sum_i \{x_i\}}, {c:\( n \)}{i:th})"},
        {R"(CO\(_2\) and \[ e^{i\pi} \] and \[x_1\])", R"(CO{c:\(_2\)} and {c:e^{i\pi}} and {c:\[x_1\]})"},
        {R"(`\(a\)` and **\(b\)**)", R"({c:\(a\)} and {bc:\(b\)})"},
        {"So:\n$$\na = b \\\\\n- c\n\n  \\over d\n$$\nDone", "So: ¶ code a = b \\\\\n- c\n\n  \\over d ¶ Done"},
        {"1. Solve\n   \\[\n   x^2\n   + 1 \\]\n2. Stop", "1/Solve ¶ 1/code x^2\n+ 1 ¶ 2/Stop"},
        {"> $$\n> a_1 * b_1 * c\n> $$", "quote/code a_1 * b_1 * c"},
        {R"(10\(\%\), 5\(\times\)3, \(a_1\)/\(b\))", R"(10{c:\(\%\)}, 5{c:\times}3, {c:\(a_1\)}/{c:\(b\)})"},
        {R"($$+\infty$$ $$= \frac{a}{b} \\ \{x\}$$ $$.5 \, x$$)",
         R"({c:+\infty} {c:= \frac{a}{b} \\ \{x\}} {c:$$.5 \, x$$})"},
    });
}

TEST_CASE("a formula of several lines is a block, whatever stands before and after it") {
    check_all({
        {"So: $$\nx^2 \\\\\n- y \\{a\\}\n$$", "So: ¶ code x^2 \\\\\n- y \\{a\\}"},
        {"$$\nx^2\n= 4\n- y\n$$.", "code x^2\n= 4\n- y."},
        {"$$a_1$$ is $$b_1\n- c$$, *or* \\[\nd^2\n\\] too", "{c:a_1} is ¶ code b_1\n- c, ¶ {i:or} ¶ code d^2 ¶ too"},
        {"1. Solve $$\nx^2\n- y\n$$\n2. Stop", "1/Solve ¶ 1/code x^2\n- y ¶ 2/Stop"},
        {"- a\n$$\nx^2\n$$", "item/a ¶ code x^2"},
        {"> $$\n> a_1 \\\\\n> - b\n> $$", "quote/code a_1 \\\\\n- b"},
        {"- $$\n  a_1\n- b $$", "item/$$\na_1 ¶ item/b $$"},
    });
}

TEST_CASE("what only looks like TeX loses no character") {
    for (const char* source :
         {R"(find . \( -name '*.c' -o -name '*.h' \) -print)", R"(sed 's/\([a-z]*\) \([0-9]*\)/\2 \1/')",
          R"(\(in build\alpha\) or $$ C:\log $$)", "f() AS $$ SELECT a_b FROM t WHERE a = 1 $$ LANGUAGE sql",
          "DO $$\nBEGIN x = 1; END\n$$;", "$$('a_b').x = 1; $$('p')", "Budget: $$ (about 20 = ok) or $$"}) {
        std::string shown = text::shown_text(text::parse_markdown(source));
        std::string written = source;
        std::ranges::replace(shown, '\n', ' ');
        std::ranges::replace(written, '\n', ' ');
        CHECK(shown == written);
    }
    for (const char* text : {R"(s/\(foo\)bar/\1/)", R"(s/\(a_b\)\*/c/)", R"(^\(\d{3}\) \d{3})", R"(\[\d+\]\*)",
                             R"(C:\Program Files \(x86\)\Steam)", "pa$$w0rd or Pa$$word1", "$$v = 1; echo $$v;",
                             "cp $${f} $${dst}", "Thai $$ (4 stars) Plan A + drinks\nSushi $$"}) {
        CHECK(outline(text) == text);
    }
    check_all({
        {R"(Call \(toll free\) \(555\) \(**now**\) \(無料\))", "Call (toll free) (555) ({b:now}) (無料)"},
        {R"(\([docs](https://a.example/x_1)\))", "({<https://a.example/x_1>:docs})"},
        {"**Thai** $$ - 2 km^2\n**Sushi** $$ - near", "{b:Thai} $$ - 2 km^2\n{b:Sushi} $$ - near"},
        {R"($$ for \(2 \times 3\), or $$)", R"($$ for {c:2 \times 3}, or $$)"},
    });
}

TEST_CASE("prices, paths and escaped brackets are not TeX") {
    for (const char* text : {"$$", "$5 and $$", "$5 or $6", "Thai $$, sushi $$$, tacos $$", "Thai ($$) or sushi ($$)",
                             "$$ and $$", "$$5-$$10", "$$-$$$", "Thai\n$$\nSushi\n$$", "$$ = fair, and ours is $$",
                             "寿司は$$で、天ぷらも$$です", R"(Art\(old\)\a.png)", "$$x^2"}) {
        CHECK(outline(text) == text);
    }
    check_all({
        {R"(\[draft\] \[user_id\] \[1\] \[ \] \$\$a\$\$)", "[draft] [user_id] [1] [ ] $$a$$"},
        {"**$$** or **$$**", "{b:$$} or {b:$$}"},
        {"$$ https://x.example/?q=1 $$", "$$ {<https://x.example/?q=1>:https://x.example/?q=1} $$"},
        {"$$x = `a$$`", "$$x = {c:a$$}"},
    });
}

TEST_CASE("a footnote's mark has the number of its note") {
    check_all({
        {"Fast[^3].\n\n[^3]: On *one* core,\n    at night.", "Fast{^:[3]}. ¶ note3/On {i:one} core,\nat night."},
        {"A[^z] B[^1] C[^y][^z]\n\n[^y]: y\n[^z]: z\n[^1]: one",
         "A{^:[2]} B{^:[1]} C{^:[3][2]} ¶ note3/y ¶ note2/z ¶ note1/one"},
        {"[^1]: a\n[^1]: b\n[^200]: c", "note1/a ¶ note1/b ¶ note200/c"},
        {"`[^1]` [^2]\n```\n[^2]: code\n```\n[^1]: a", "{c:[^1]} [^2] ¶ code [^2]: code ¶ note1/a"},
    });
    for (const char* text : {"Soon[^1]", "Soon[^1]\n[^1]:", "[^a-z]: all but letters", "[^] [^ a]: b"})
        CHECK(outline(text) == text);
    const text::Document document = text::parse_markdown("10[^2]\n\n[^2]: About.");
    CHECK(text::plain_text(document) == "10[2]\n\n[2] About.");
    CHECK(text::shown_text(document) == "10[2]\n[2] About.");
}

TEST_CASE("the classes of a regular expression are not footnotes") {
    for (const char* text : {"Use [^0-9].\n[^0-9]: no digit", "Use [^_a-zA-Z].\n[^_a-zA-Z]: no name",
                             "Use [^\\s].\n[^\\s]: no space", "[^ab]: neither\n[^ab]+ [^ab]* [^ab]?c [^ab]{2}"}) {
        CHECK(outline(text) == text);
    }
    check_all({
        {"**A[^big-one]** *b[^a-note]*\n\n[^big-one]: x\n[^a-note]: y",
         "{b:A}{b^:[1]} {i:b}{i^:[2]} ¶ note1/x ¶ note2/y"},
        {"Why[^q]? (So[^q]?)\n\n[^q]: x", "Why{^:[1]}? (So{^:[1]}?) ¶ note1/x"},
    });
}

TEST_CASE("a citation is a link to its source, if that is on the web") {
    const Value sources = json(R"([{"url": "https://a.example"}, {"url": "file:///b"}, {}])");
    CHECK(outline("A[1][2] [3] [4] [0] `[1]` [1](https://c.example)", sources) ==
          "A{<https://a.example>:[1]}[2] [3] [4] [0] {c:[1]} {<https://c.example>:1}");
    CHECK(outline("[1][^1]\n\n[^1]: [1]", sources) ==
          "{<https://a.example>:[1]}{^:[1]} ¶ note1/{<https://a.example>:[1]}");
    CHECK(text::parse_markdown(repeated("[1]\n\n", 100), sources).links.size() == 1);
}

TEST_CASE("blocks") {
    check_all({
        {"# One\ntext\nmore\n\n###### Six ##\n####### no", "h1 One ¶ text\nmore ¶ h6 Six ¶ ####### no"},
        {"Title\n===\nSub\n---\n\n* * *", "h1 Title ¶ h2 Sub ¶ rule"},
        {"- a\n  - b\n\n    c\n- d\nlazy", "item/a ¶ item/item/b ¶ item/item/c ¶ item/d\nlazy"},
        {"1. a\n  - b\n1. c\n1. d\n7) e", "1/a ¶ 1/item/b ¶ 2/c ¶ 3/d ¶ 7/e"},
        {"- [ ] a\n- [x] b", "todo/a ¶ done/b"},
        {"It was\n1984. Cold.", "It was\n1984. Cold."},
        {"> a\n> > b\n>\n> - c\n\nd", "quote/a ¶ quote/quote/b ¶ quote/item/c ¶ d"},
        {"1. run\n   ```sh\n   a *b*\n\n     # c\n   ```\n2. end", "1/run ¶ 1/code a *b*\n\n  # c ¶ 2/end"},
        {"Sizes:\n| a | b |\n|:--|--:|\n| `x\\|y` |\n1|2|3\nafter",
         "Sizes: ¶ th a ¶ th b ¶ td {c:x|y} ¶ td  ¶ td 1 ¶ td 2|3 ¶ after"},
    });
}

TEST_CASE("a text saved on Windows reads the same") {
    CHECK(outline("\uFEFF# A\r\n\r\n- b\r\n\t- c\r\n") == outline("# A\n\n- b\n  - c"));
}

TEST_CASE("half-arrived Markdown loses no word") {
    const std::string whole =
        "# Q\n**Q** and *Q* `Q` [Q](https://x.example)\n\n- Q\n  1. Q\n\n```\nQ\n```\n> Q\n\n|Q|Q|\n|-|-|\n|Q|~~Q~~|"
        "\n\n$$\nQ^2\n- Q\n$$\n\\(Q\\) Q[^1]\n\n[^1]: Q";
    for (std::size_t size = 0; size <= whole.size(); ++size) {
        const std::string part = whole.substr(0, size);
        CAPTURE(part);
        CHECK(std::ranges::count(text::parse_markdown(part).text, 'Q') == std::ranges::count(part, 'Q'));
    }
}

TEST_CASE("what is past a limit stays text") {
    CHECK(outline(repeated("> ", 10) + "a") == repeated("quote/", text::most_nesting) + "> > a");
    const std::string wide = repeated("a|", 40) + "\n" + repeated("-|", 40);
    CHECK(outline(wide) == wide);

    const text::Document table = text::parse_markdown("a|b\n-|-\n" + repeated("Q|Q\n", text::most_cells));
    CHECK(table.blocks.size() == text::most_cells + 1);
    CHECK(std::ranges::count(table.text, 'Q') == 2 * text::most_cells);
}

TEST_CASE("a line that skips the parser is one that it would not change") {
    std::mt19937 random(1);
    int skipped = 0;
    for (int round = 0; round < 20'000; ++round) {
        const std::string line = text::cleaned(jumble(random, 1 + random() % 4));
        if (text::may_be_markdown(line)) continue;
        ++skipped;
        if (outline(line) != text::cleaned(line)) FAIL(line + " became " + outline(line));
    }
    CHECK(skipped > 1000);
}

TEST_CASE("a path shows as written") {
    for (const char* text : {R"(Assets\_Project\_Art\Hero.fbx)", R"(\\build01\share)", "/Game/_Dev/__temp__/T_Water_",
                             R"(C:\logs\*.txt, D:\a\[old]\#1\)", R"(Assets\_a[0]\_b\Übung)", R"(C:\_temp (D:\1\_2\_3))",
                             "_Dev/a/b and /Game/T_Water_", "*/a/b or c/d/*", "a/~~b~~/c&amp;d"}) {
        CHECK(outline(text) == text);
    }
    check_all({
        {"**Content/_Maps_/Keep.umap**, (*a/b/c*).", "{b:Content/_Maps_/Keep.umap}, ({i:a/b/c})."},
        {R"(**C:\dir\** and _a/b/c_)", R"({b:C:\dir\} and {i:a/b/c})"},
        {"**from a/b/c to d/e/T_**", "{b:from a/b/c to d/e/T_}"},
        {R"([Art\_a\b](https://x.example/a/b) `a/b/c`*d*)", R"({<https://x.example/a/b>:Art\_a\b} {c:a/b/c}{i:d})"},
        {"**see**:https://x.example/a", "{b:see}:{<https://x.example/a>:https://x.example/a}"},
        {"*a*<br/>*b*<br/>c", "{i:a}\n{i:b}\nc"},
        {"a/_b_/cは**重要**です", "a/_b_/cは{b:重要}です"},
        {R"(2 \* 3 and *in*/*out*)", "2 * 3 and {i:in}/{i:out}"},
    });
}

TEST_CASE("a dump has what the user reads in a Text") {
    Harness ui;
    ui.show(R"([{"id": "root", "component": "Text", "text": "# Plan\n\nOpen **Art\\_a\\b**\n\n- one\n\n2. two"}])");
    CHECK(ui.dump()["surfaces"][0]["root"]["shown"] == "Plan\nOpen Art\\_a\\b\none\n2. two");
}

}  // namespace
}  // namespace ima2ui::test
