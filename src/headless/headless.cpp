#include <ima2ui/headless.hpp>

#include "protocol/base/json_reader.hpp"
#include "protocol/wire/foreign_envelope.hpp"
#include "src/headless/dump.hpp"
#include "src/headless/expectations.hpp"

namespace ima2ui {

struct Headless::Impl : headless::Session {
    using Session::Session;
};

Headless::Headless(HeadlessOptions options) : impl_(std::make_unique<Impl>(std::move(options))) {}

Headless::~Headless() {
    const headless::RestoreContext restore;
    // A host's widgets may use ImGui as they go.
    if (impl_->has_stage()) impl_->stage().gui().make_current();
    impl_.reset();
}

void Headless::load(std::string_view stream) {
    const headless::RestoreContext restore;
    impl_->read(stream);
    impl_->finish();
    impl_->stage().frame();
}

bool Headless::step(const Value& step) {
    const headless::RestoreContext restore;
    const Result<Value> written = step.is_string() ? detail::parse_exact_json(step.string()) : Result<Value>(step);
    if (!written) impl_->problems.push_back({.code = written.error().code, .message = written.error().message});
    if (!written || !impl_->play_step(*written, 0)) return false;
    if (!detail::is_for_tests(*written)) return true;
    std::optional<std::string> failure = headless::failure_of(*headless::Expectation::parse(*written), *impl_);
    if (failure) impl_->problems.push_back({.message = std::move(*failure)});
    return !failure;
}

void Headless::frame(const std::function<void()>& inside) {
    const headless::RestoreContext restore;
    impl_->client().update();
    impl_->stage().frame(inside);
}

Value Headless::dump(DumpOptions options) {
    const headless::RestoreContext restore;
    // The client's limits have bounded the depth already.
    const Result<Value> value = detail::JsonReader(SIZE_MAX).read(headless::dump(*impl_, options));
    if (!value) impl_->problems.push_back({.code = value.error().code, .message = value.error().message});
    return value ? *value : Value();
}

const std::vector<Diagnostic>& Headless::problems() const { return impl_->problems; }
const std::vector<Outbound>& Headless::outbound() const { return impl_->outbound; }
Client& Headless::client() { return impl_->client(); }

}  // namespace ima2ui
