#include "protocol/framing/json_block.hpp"

#include "protocol/base/characters.hpp"
#include "protocol/wire/foreign_envelope.hpp"

namespace ima2ui::detail {

JsonBlock::JsonBlock(const ReplySetup& setup, ReplySink& sink, const Pace& pace, Position& position, ProseFilter& prose)
    : sink_(sink), position_(position), prose_(prose), scanner_(setup.limits, position, *this) {
    if (pace.unit != Pace::Unit::chunk) return;
    preview_.emplace(setup, sink, pace);
    scanner_.tell_of_components();
}

void JsonBlock::begin(Marking marking, Otherwise otherwise) {
    scanner_.set_syntax(marking >= Marking::fence ? JsonScanner::Syntax::lenient : JsonScanner::Syntax::strict);
    marking_ = marking;
    otherwise_ = otherwise;
    line_ = position_.line;
    was_taken_ = was_empty_ = was_derailed_ = false;
}

bool JsonBlock::read(std::string_view& input, bool is_at_end) {
    const std::string_view before = input;
    const bool can_go_on = scanner_.scan(input, is_at_end);
    if (!was_taken_ && (otherwise_ == Otherwise::prose || otherwise_ == Otherwise::prose_if_valid))
        written_ += before.substr(0, before.size() - input.size());
    if (!is_open()) end_value();
    return can_go_on;
}

void JsonBlock::pause() {
    if (preview_ && is_open()) preview_->pause(scanner_.open_message());
}

void JsonBlock::finish() {
    scanner_.break_off();
    end_value();
}

void JsonBlock::end_value() {
    was_derailed_ = scanner_.take_derailed() && was_taken_;
    if (!was_taken_) prose_.add(written_, line_);
    written_.clear();
    passed_over_.reset();
}

void JsonBlock::note_taken() {
    if (std::exchange(was_taken_, true)) return;
    if (marking_ != Marking::tag) prose_.begin_block();
    if (passed_over_) sink_.warn(std::move(*passed_over_));
}

void JsonBlock::on_piece(const JsonScanner::Piece& piece) {
    using Role = JsonScanner::Piece::Role;
    const bool may_be_prose = otherwise_ != Otherwise::report && !was_taken_;
    // The items of a list that were all passed over leave only their markers.
    if (may_be_prose && piece.role == Role::whole && piece.value.is_array() && piece.held_pieces) return;
    was_empty_ = piece.role == Role::whole && piece.value.is_array() && piece.value.size() == 0;
    const bool is_handed_on = preview_ && piece.role == Role::message && preview_->finish(piece.value, piece.line);
    if (is_handed_on || sink_.take_json(piece, {marking_, may_be_prose})) {
        note_taken();
        for (const Diagnostic& warning : piece.warnings) sink_.warn(warning);
    } else if (piece.role == Role::element && otherwise_ != Otherwise::drop && !passed_over_) {
        passed_over_ = holds_no_message(piece.value, piece.line);
    }
}

void JsonBlock::on_fault(JsonScanner::Fault fault) {
    const bool is_in_message = !fault.message.kind.empty();
    if (preview_ && is_in_message) preview_->salvage(fault.message);
    if (!is_in_message && !was_taken_) {
        const bool is_meant = fault.text.find("surfaceId") != npos || fault.text.find("functionCallId") != npos;
        if (otherwise_ == Otherwise::drop || (otherwise_ == Otherwise::prose && !is_meant)) return;
    }
    note_taken();
    sink_.take_broken_json(std::move(fault), marking_);
}

void JsonBlock::on_component(const JsonScanner::OpenMessage& message) { preview_->add_component(message); }

}  // namespace ima2ui::detail
