#include "assay/assay.hpp"
#include "assay/claim/run_case.hpp"
#include "support/property.hpp"

using namespace assay;

namespace {

Outcome outcome_at(std::function<void(Case&)> body, std::string_view values) {
    CaseRecord record;
    return replay({.body = std::move(body)}, parse_instance(values), record);
}

void odds_below_two(Case& c) {
    const auto n = c.integer("n", between(2, 3));
    const auto p = c.distribution("P", n);
    c.assume(p(1) < 9_q / 10);
    c.show(p(1) / p(2) < 2);
}

class Ones final : public Source {
public:
    int fills = 0;
    void fill(Draw& draw, std::span<const Draw>) override {
        ++fills;
        std::ranges::fill(draw.cells, 1);
    }
};

} // namespace

TEST_CASE("a replayed case has each of the outcomes") {
    CHECK(outcome_at(odds_below_two, "n = 2, P = pmf(1/2, 1/2)") == Outcome::holds);
    CHECK(outcome_at(odds_below_two, "n = 2, P = pmf(2/3, 1/3)") == Outcome::violated);
    CHECK(outcome_at(odds_below_two, "n = 2, P = pmf(19/20, 1/20)") == Outcome::excluded);
    CHECK(outcome_at(odds_below_two, "n = 3, P = pmf(1/2, 0, 1/2)") == Outcome::undefined);
    CHECK(outcome_at([](Case& c) { c.distribution("P", c.integer("n", at_least(1))); },
                     "n = 100000000") == Outcome::skipped);
}

TEST_CASE("values outside the domain are a misfit, never a counterexample") {
    for (const char* values : {"n = 4, P = pmf(2/3, 1/3, 0, 0)", "n = 5/2, P = pmf(2/3, 1/3)",
                               "n = 2, P = pmf(2/3, 1/6, 1/6)", "n = 2", "n = 2, P = 1..2",
                               "n = 2, P = pmf(2/3, 1/3), Q = 1"}) {
        INFO(values);
        CHECK(outcome_at(odds_below_two, values) == Outcome::misfit);
    }
    const auto fails = [](auto draw) {
        return [=](Case& c) {
            draw(c);
            c.show(false);
        };
    };
    CHECK(outcome_at(fails([](Case& c) { c.real("x", left_open(0, 1)); }), "x = 1") ==
          Outcome::violated);
    CHECK(outcome_at(fails([](Case& c) { c.real("x", left_open(0, 1)); }), "x = 0") ==
          Outcome::misfit);
    CHECK(outcome_at(fails([](Case& c) { c.distribution("P", 2, full_support); }),
                     "P = pmf(1, 0)") == Outcome::misfit);
    CHECK(outcome_at(fails([](Case& c) { c.subset("E", 2); }), "E = {3}") == Outcome::misfit);
    CHECK(outcome_at(fails([](Case& c) { c.set("X"); }), "X = 2..3") == Outcome::misfit);
    CHECK(outcome_at(fails([](Case& c) { c.function("f", 2, 2); }), "f = {1: 2}") ==
          Outcome::misfit);
    CHECK(outcome_at(fails([](Case& c) { c.function("f", 1, 2); }), "f = {1: 3}") ==
          Outcome::misfit);
}

TEST_CASE("a premise after a conclusion still excludes the case") {
    const auto body = [](Case& c) {
        const auto x = c.real("x", closed(0, 1));
        c.show(x < 1);
        c.assume(x < 1);
    };
    CHECK(outcome_at(body, "x = 1") == Outcome::excluded);
}

TEST_CASE("what the filter cannot decide runs again on the same draws") {
    int runs = 0;
    const auto body = [&](Case& c) {
        ++runs;
        c.show(entropy(c.distribution("P", 3)) == log2(3));
        c.subset("E", 2);
    };
    Ones source;
    CaseRecord record;
    CHECK(run_case({.body = body}, source, record) == Outcome::holds);
    CHECK(runs == 2);
    CHECK(source.fills == 2);
}

TEST_CASE("a ratio is a lower bound that is close, by the rule for its signs") {
    const auto ratio = [](const Comparison& it) { return margin_of(it, {}).ratio; };
    CHECK(Rational::from_double(ratio(1_q <= 3)) <= Rational(1, 3));
    CHECK(ratio(1_q <= 3) > 0.33333333);
    CHECK(ratio(3_q > 1) == ratio(1_q <= 3));
    CHECK(ratio(-4_q <= -1) == Approx(0.25));
    CHECK(ratio(ln(4) <= 2 * ln(2)) == 1);
    CHECK(std::isnan(ratio(0_q <= 0)));
    CHECK(std::isnan(ratio(-1_q <= 0)));
    CHECK(std::isnan(ratio(1_q <= Real::infinity())));
}

TEST_CASE("a drawn integer divides exactly, and refuses to overflow") {
    const Integer m(3);
    CHECK(1 / m == Rational(1, 3));
    CHECK((m - 2) / (2 * m) == Rational(1, 6));
    CHECK_THROWS_AS(m * 1'000'000'000, TooLarge);
}
