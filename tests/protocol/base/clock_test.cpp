// Calls time out after their time, whichever clock the host uses.

#include "protocol/base/clock.hpp"

#include <cmath>

#include "tests/support/host.hpp"

using namespace ima2ui;

namespace {

struct Waiting : test::Host {
    Waiting() { create(Dialect::v1_0); }

    void call() {
        client.call_agent("s", {"slow"}, [this](const Result<Value>& result) { code = result.error().code; });
    }
    bool has_timed_out_at(std::optional<double> time) {
        client.update(time);
        return code == Code::timeout;
    }
    /// The client answers what still waits when it goes, which is after `code` has gone.
    void end() { send("deleteSurface", "{}"); }

    std::optional<Code> code;
};

double& steady_time() {
    static double seconds = 0;
    return seconds;
}

}  // namespace

TEST_CASE("a call that began before the first update gets its whole time on the host's clock") {
    for (const double start : {0.0, 4e9}) {
        Waiting host;
        host.call();
        CHECK_FALSE(host.has_timed_out_at(start));
        CHECK_FALSE(host.has_timed_out_at(start + 10));
        CHECK(host.has_timed_out_at(start + 31));
        host.end();
    }
}

TEST_CASE("a host may give its time on some updates only") {
    Waiting host;
    host.client.update(100);
    host.call();
    CHECK_FALSE(host.has_timed_out_at(std::nullopt));
    CHECK_FALSE(host.has_timed_out_at(std::nan("")));
    CHECK_FALSE(host.has_timed_out_at(110));
    CHECK_FALSE(host.has_timed_out_at(std::nullopt));
    CHECK(host.has_timed_out_at(140));
    host.end();
}

TEST_CASE("a host's clock that is set back does not keep a call waiting") {
    Waiting host;
    host.client.update(5000);
    host.call();
    CHECK_FALSE(host.has_timed_out_at(5020));
    CHECK_FALSE(host.has_timed_out_at(10));
    CHECK(host.has_timed_out_at(25));
    host.end();
}

TEST_CASE("time is counted once, by the host's clock where there is one and else by the steady one") {
    steady_time() = 0;
    detail::Clock clock([] { return steady_time(); });
    steady_time() += 7;
    CHECK(clock.elapsed() == 7);
    clock.set(1000);
    CHECK(clock.unix_time() == 1000);

    // The host's game is paused.
    steady_time() += 100;
    clock.set(1000);
    CHECK(clock.elapsed() == 7);

    steady_time() += 20;
    clock.set(std::nullopt);
    CHECK(clock.elapsed() == 27);
    clock.set(1020);
    CHECK(clock.elapsed() == 27);

    // The host sleeps until a click, which starts a call before the next update.
    steady_time() += 60;
    const double deadline = clock.deadline_after(30);
    clock.set(1080);
    CHECK(deadline == clock.elapsed() + 30);
}
