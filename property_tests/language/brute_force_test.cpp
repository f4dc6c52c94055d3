// Each short cut of the evaluator, against the same quantity spelled out in the language.
#include "language/claims.hpp"
#include "support/property.hpp"

#include <fmt/format.h>

using namespace assay;

namespace {

std::string any_of(std::initializer_list<std::string> choices) {
    return choices.begin()[any_int(0, static_cast<int>(choices.size()) - 1)];
}

std::string any_integers(int depth = 2) {
    if (depth == 0 || any_int(0, 3) == 0) {
        return any_of({fmt::format("({}..{})", any_int(-1, 3), any_int(0, 4)),
                       fmt::format("{{{}, {}, {}}}", any_int(0, 5), any_int(0, 5), any_int(0, 5))});
    }
    const std::string a = any_integers(depth - 1), b = any_integers(depth - 1);
    return any_of({fmt::format("({} - {})", a, b), fmt::format("union({}, {})", a, b),
                   fmt::format("intersect({}, {})", a, b)});
}

/// A law on `at(1..count)`. Its weights have zeros among them, and some are too large for machine integers.
std::string any_law(int count) {
    const std::string scale = any_of({"1", "1", "3^45"});
    std::string weights = "1";
    for (int i = 1; i < count; ++i) weights += fmt::format(", {} * {}", any_int(0, 3), scale);
    return fmt::format("push(weights({}), at)", weights);
}

void holds(const std::string& text) {
    RC_LOG() << text;
    class Nothing final : public Source {
        void fill(Draw&, std::span<const Draw>) override {}
    } source;
    CaseRecord record;
    const Claim claim = claim_of(text);
    RC_ASSERT(run_case(claim, source, record, {CaseOptions::Method::trust_filter}) ==
              Outcome::holds);
    RC_ASSERT(replay(claim, {}, record) == Outcome::holds);
}

} // namespace

TEST_CASE("implicit sets agree with their listed elements") {
    for_all(
        [] {
            holds(fmt::format("let A = {}; let B = {}\n", any_integers(), any_integers()) + R"(
            let listed(S) = [x for x in S]
            let agrees(S, s) = listed(S) = listed({x for x in s}) and size(S) = size({x for x in s})
            show agrees(A - B, [x for x in A if not x in listed(B)])
            show agrees(intersect(A, B), [x for x in A if x in listed(B)])
            show agrees(union(A, B), [x for x in -1..5 if x in listed(A) or x in listed(B)])
            show listed(A * B) = [(x, y) for x in A, y in B] and agrees(A^2, listed(A * A))
            show agrees(subsets(A), [{x for x in S} for S in subsets(A)])
            show (B in subsets(A)) = all(x in A for x in B)
            show uniform(subsets(A))(B) = (B in subsets(A)) / 2^size(A)
            show (A = B) = (listed(A) = listed(B)))");
        },
        60);
}

TEST_CASE("information and structure agree with sums over the joint masses") {
    for_all(
        [] {
            const auto variable = [] {
                return any_of({"S[1]", "S[2]", "S[{1, 3}]", "S", "S[1] + S[3]", "W", "(W, S[2])",
                               "S[W]", "W / 2", "{W, S[1]}"});
            };
            holds(fmt::format(
                      "let outcomes = [s for s in (1..2) * {{0, 5}} * (1..2)]; let at(i) = "
                      "outcomes[i]\n"
                      "let P = {}\nS ~ {}; W ~ uniform(1..S[1] + {})\nlet X = {}; let Y = {}; let "
                      "Z = {}\n",
                      any_law(8),
                      any_of({"P", "weights(1, 2)^3", "pmf(1/3, 2/3) * pmf(1, 0) * pmf(1/2, 1/2)"}),
                      any_int(0, 1), variable(), variable(), variable()) +
                  R"(
            let h(V) = sum(-Pr[V = v] * log(Pr[V = v]) for v in support(law(V)))
            show H(X) = h(X) and H(X | Y) = h((X, Y)) - h(Y)
            show I(X; Y | Z) = h((X, Z)) + h((Y, Z)) - h((X, Y, Z)) - h(Z)
            show I(X; Y; Z) = I(X; Y) - I(X; Y | Z)
            show independent(X, Y | Z) = markov(X, Z, Y) = (I(X; Y | Z) = 0)
            show independent(X, Y, Z) = (h((X, Y, Z)) = h(X) + h(Y) + h(Z))
            show H(X given W = 1) = H(law(X | W = 1))
            show E[sum(i for i in 1..W) * S[1]] = E[w * (w + 1) / 2 * s[1] for (s, w) ~ law(S, W)])");
        },
        60);
}

TEST_CASE("the generic learner and privacy agree with their definitions") {
    for_all(
        [] {
            holds(
                fmt::format(
                    "let outcomes = [e for e in {{0, 2, 3}} * {{0, 1}}]; let at(i) = outcomes[i]\n"
                    "let D = {}; let m = {}\nlet C = {}\n",
                    any_law(6), any_int(1, 3),
                    any_of({"thresholds(3)", "points(4)",
                            fmt::format("{{{}, {}, {{}}}}", any_integers(1), any_integers(1))})) +
                R"(
            let A(s) = uniform(argmin(sum((x in h) != y for (x, y) in s) for h in C))
            S ~ D^m; W ~ generic(C)(S)
            show information(generic(C), D, m) = information(A, D, m) = I(S; W)
            show E[err(W, D) - err(W, S)] = E[Pr[(x in W) != y for (x, y) ~ D] - mean((x in W) != y for (x, y) in S)])");
        },
        30);
    for_all(
        [] {
            std::string rows;
            for (const char* key : {"(1, 1)", "(1, 2)", "(1, 3)", "(2, 1)", "(2, 2)", "(2, 3)"}) {
                const int mass = any_int(1, 9);
                rows += fmt::format("{}{}: pmf({}/10, {}/10)", rows.empty() ? "" : ", ", key, mass,
                                    10 - mass);
            }
            RC_ASSERT(outcome_at(fmt::format("let Z = (1..2) * (1..3); kernel A: Z -> 1..2\n"
                                             "show privacy({{{}}}) = privacy(A) = ln(max(A(s)(w) / "
                                             "A(t)(w) for s in Z, t in Z, w in 1..2 "
                                             "if s[1] = t[1] or s[2] = t[2]))",
                                             rows),
                                 "A = {" + rows + "}") == Outcome::holds);
        },
        30);
}
