#include <ima2ui/headless.hpp>
#include <ima2ui/saved_state.hpp>

#include <algorithm>

#include "protocol/wire/foreign_envelope.hpp"
#include "src/headless/expectations.hpp"
#include "tests/fuzz/support.hpp"
#include "tests/fuzz/targets.hpp"

namespace ima2ui::fuzz {
namespace {

void expect_there_or_not(Headless& ui, std::string_view verb, const Value& subject) {
    if (subject.string().empty()) return;
    const bool is_there = ui.step(Value::object({{verb, subject}}));
    expect(is_there != ui.step(Value::object({{verb, subject}, {"exists", false}})),
           "of an expectation and its opposite, one holds");
}

void play_test_step(Headless& ui, const Value& step) {
    const bool is_valid = detail::is_for_tests(step) ? static_cast<bool>(headless::Expectation::parse(step))
                                                     : static_cast<bool>(headless::UserStep::parse(step));
    const std::string before = save_state(ui.client().state(), ObscuredText::keep);
    const std::size_t problems = ui.problems().size();
    const bool has_passed = ui.step(step);
    expect(has_passed || ui.problems().size() > problems, "a step that fails says why");
    if (!is_valid) {
        expect(!has_passed, "a malformed step fails");
        expect_same(before, save_state(ui.client().state(), ObscuredText::keep), "a malformed step changes nothing");
    }
    for (const std::string_view verb : {"expect", "expectData"}) expect_there_or_not(ui, verb, step[verb]);
}

}  // namespace

/// A test: on each line a message, a note of a recording, a user's step or an expectation.
void steps(std::string_view input) {
    // A step may take hundreds of frames.
    constexpr std::size_t most_lines = 24;
    std::vector<Value> lines = json_lines(input);
    lines.resize(std::min(lines.size(), most_lines));
    Headless ui({.client = client_options()});
    for (const Value& line : lines) {
        if (!line.is_object() || detail::is_message(line) || line["ima2ui"].is_defined()) {
            ui.load(line.json());
        } else {
            play_test_step(ui, line);
        }
    }
    expect(ui.dump({.layout = true}).is_object(), "the dump is JSON");
}

}  // namespace ima2ui::fuzz
