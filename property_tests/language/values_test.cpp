#include "language/claims.hpp"

using Catch::Contains;

namespace {

struct Row {
    const char* expression;
    const char* result;
};

void check_values(std::initializer_list<Row> rows, int digits = 15) {
    for (const Row& row : rows) {
        INFO(row.expression);
        CHECK(value_of(row.expression, digits) == row.result);
    }
}

void check_refusals(std::initializer_list<Row> rows) {
    for (const Row& row : rows) {
        INFO(row.expression);
        CHECK_THAT(refusal([&] { value_of(row.expression); }), Contains(row.result));
    }
}

std::string repeated(std::string_view piece, int times) {
    std::string text;
    for (int i = 0; i < times; ++i) text += piece;
    return text;
}

} // namespace

TEST_CASE("operators bind as the reference lists them") {
    check_values({{"2^3^2", "512"},
                  {"-2^2", "-4"},
                  {"2^-1", "1/2"},
                  {"2^-1 * 4", "2"},
                  {"1/2 * 4", "2"},
                  {"8 / 4 / 2", "1"},
                  {"5 - 3 - 1", "1"},
                  {"1 + 7 mod 4", "4"},
                  {"-7 mod 4", "1"},
                  {"1 + 2 xor 1", "2"},
                  {"1..1 xor 2", "1..3"},
                  {"2 in 1..1 + 1", "1"},
                  {"3 > 2 > 1", "1"},
                  {"(3 > 2) > 1", "0"},
                  {"1 = 1 == 1 != 2", "1"},
                  {"not 1 = 2 and false", "0"},
                  {"true or true and false", "1"},
                  {"false => false => false", "1"},
                  {"true or false => false", "0"},
                  {"if 1 > 2 then 1 else 2 + 3", "5"},
                  {"5 not in 1..4", "1"},
                  {"(1 +\n 2) *\n 3 # nine", "9"}});
}

TEST_CASE("pasted symbols mean what they look like") {
    check_values({{"1 ≤ 2 ≠ 3 ≥ −1", "1"},
                  {"2 × 3 · 4 − 1", "23"},
                  {"2 ∈ 1..3 ∧ ¬ 2 ∉ {2}", "1"},
                  {"sum(μ' for µ' in 1..3)", "6"},
                  {"1\u00A0+ 1e−1", "11/10"},
                  {"1 / ∞", "0"},
                  {"KL(pmf(1, 0) ‖ pmf(1/2, 1/2))", "1"}});
}

TEST_CASE("numbers are exact and extended") {
    check_values({{"0.1 + 0.2", "3/10"},
                  {".5", "1/2"},
                  {"1e-3", "1/1000"},
                  {"true + true", "2"},
                  {"log(0)", "-inf"},
                  {"exp(-inf)", "0"},
                  {"inf <= inf", "1"},
                  {"0 * inf", "0"},
                  {"inf * 0", "0"},
                  {"0^0", "1"},
                  {"floor(-1/2)", "-1"},
                  {"ceil(sqrt(2))", "2"},
                  {"binom(5, 2) + binom(2, 5)", "10"},
                  {"min(3, 1, 2) + max(1, 5)", "6"},
                  {"abs(-3/2)", "3/2"},
                  {"log2(8)", "3"},
                  {"ln(2)", "0.693147180559945"},
                  {"(7/2) mod 1", "1/2"},
                  {"-1 xor 1", "-2"}});
}

TEST_CASE("sets and sequences") {
    check_values({{"{3, 1, 2, 1}", "1..3"},
                  {"1..0", "{}"},
                  {"{0, 1} * {5}", "{(0, 5), (1, 5)}"},
                  {"{1} * {2} * {3}", "{(1, 2, 3)}"},
                  {"({1} * {2}) * {3}", "{((1, 2), 3)}"},
                  {"{1}^0", "{[]}"},
                  {"{1}^1", "{[1]}"},
                  {"(1..4) - {2}", "{1, 3, 4}"},
                  {"union(1..2, {5}, {})", "{1, 2, 5}"},
                  {"intersect(1..5, {0, 2, 9})", "{2}"},
                  {"{(1..2)}", "{(1..2)}"},
                  {"(1, 2) = [1, 2]", "1"},
                  {"{1, 2} = 1..2", "1"},
                  {"[B for B in subsets({1, 3})]", "({}, {1}, {3}, {1, 3})"},
                  {"[5, 6, 7][2]", "6"},
                  {"[5, 6, 7][{3, 1}]", "(5, 7)"},
                  {"(1, {2})[2]", "{2}"},
                  {"size([1, 1, 1])", "3"},
                  {"6 in [5, 6, 7]", "1"},
                  {"1/2 in 0..1", "0"},
                  {"{1: 1/2, 2: 0}(1)", "1/2"},
                  {"{(1, 2): 7}(1, 2)", "7"},
                  {"{1: pmf(1, 0), 2: pmf(0, 1)}(2)(2)", "1"},
                  {"{sqrt(4), 2}", "{2}"}});
}

TEST_CASE("ranges, products and power sets are not listed") {
    check_values({{"size(subsets(1..100)) = 2^100", "1"},
                  {"{7, 90} in subsets(1..100)", "1"},
                  {"size((1..10)^30) = 10^30", "1"},
                  {"10^12 in 1..10^15", "1"},
                  {"(5, 10^9) in (1..10^9) * (1..10^9)", "1"},
                  {"size((1..0)^3)", "0"}});
}

TEST_CASE("comprehensions") {
    check_values({{"sum(x * y for x in 1..3, y in 1..x if y != 2)", "15"},
                  {"sum(y for x in 1..2 for y in [x, x])", "6"},
                  {"prod(x for x in 1..5)", "120"},
                  {"sum(x * y for x, y in 1..2)", "9"},
                  {"Pr[x = y for x, y ~ uniform(1..3)]", "1/3"},
                  {"mean(x for x in [1, 1, 4])", "2"},
                  {"max(1..4) - min([3, 2])", "2"},
                  {"sum(x for x in {})", "0"},
                  {"prod(x for x in 1..0)", "1"},
                  {"all(false for x in 1..0)", "1"},
                  {"any(true for x in 1..0)", "0"},
                  {"argmin(abs(x) - 1 for x in {-1, 1, 2})", "{-1, 1}"},
                  {"argmax(x - y for x in 1..2, y in 1..2)", "{(2, 1)}"},
                  {"{x mod 2 for x in 1..5}", "0..1"},
                  {"sum(a * b for (a, b) in [(1, 2), (3, 4)])", "14"},
                  {"[sum(x for x in 1..x) for x in 1..3]", "(1, 3, 6)"}});
}

TEST_CASE("evaluation stops early") {
    check_values({{"false and 1/0 > 0", "0"},
                  {"true or 1/0 > 0", "1"},
                  {"false => 1/0 > 0", "1"},
                  {"if true then 1 else 1/0", "1"},
                  {"all(1/x < 0 for x in [1, 0, 0])", "0"},
                  {"any(1/x > 0 for x in [1, 0, 0])", "1"},
                  {"0 * (1/0)", "0"},
                  {"prod(ln(6) - ln(2) - ln(x) for x in [3, -1])", "0"},
                  {"(ln(6) - ln(2) - ln(3)) * (1/0)", "0"},
                  {"sum(p * log(1 / p) for p in [1/2, 0, 1/2])", "1"},
                  {"E[1 / (x - 1) for x ~ pmf(0, 1)]", "1"},
                  {"sum(1/0 for x in 1..0)", "0"}});
}

TEST_CASE("distributions and their measures") {
    check_values({{"bernoulli(1/4)", "pmf{0: 3/4, 1: 1/4}"},
                  {"weights(1, 3)", "pmf(1/4, 3/4)"},
                  {"binomial(2, 1/3)", "pmf{0: 4/9, 1: 4/9, 2: 1/9}"},
                  {"weights(x for x in [3, 1, 3])", "pmf{1: 1/7, 3: 6/7}"},
                  {"(pmf(1/4, 3/4)^2)(1, 2)", "3/16"},
                  {"(pmf(1) * bernoulli(1/3))(1, 1)", "1/3"},
                  {"mix(1/4, uniform({0}), uniform({7}))", "pmf{0: 1/4, 7: 3/4}"},
                  {"push(pmf(1/2, 1/2), {1: pmf(1, 0), 2: pmf(1/2, 1/2)})", "pmf(3/4, 1/4)"},
                  {"push(uniform(-1..1), abs)", "pmf{0: 1/3, 1: 2/3}"},
                  {"support(pmf(1/2, 0, 1/2))", "{1, 3}"},
                  {"pmf(1, 0) = uniform({1})", "1"},
                  {"uniform(1..4)(9)", "0"},
                  {"uniform(1..4)(3..9)", "1/2"},
                  {"uniform(subsets(1..2))({1})", "1/4"},
                  {"uniform(subsets(1..2))({{1}, {}})", "1/2"},
                  {"H(pmf{(1, 0): 1/2, (2, 1): 1/2})", "1"},
                  {"h2(1/2) + kl2(1, 1/4)", "3"},
                  {"KL(uniform({1}) || uniform(0..3))", "2"},
                  {"KL(bernoulli(1/4) || bernoulli(1))", "inf"},
                  {"renyi(inf, pmf(1/2, 1/2) || pmf(1/8, 7/8))", "2"},
                  {"renyi(1, pmf(1, 0) || pmf(1/2, 1/2))", "1"},
                  {"TV(bernoulli(1/4), pmf(1))", "3/4"}});
}

TEST_CASE("averages over draws") {
    check_values(
        {{"Pr[x < y for x ~ uniform(1..3), y ~ uniform(x..3)]", "7/18"},
         {"E[x | x > 1 for x ~ uniform(1..3)]", "5/2"},
         {"Pr[x = 2 given x > 1 for x ~ uniform(1..3)]", "1/2"},
         {"law(x + y | x = 1 for x ~ bernoulli(1/2), y ~ bernoulli(1/3))", "pmf(2/3, 1/3)"},
         {"H(x + y for x ~ bernoulli(1/2), y ~ bernoulli(1/2))", "3/2"},
         {"H(x | y given x > 2 for x ~ uniform(1..4), y ~ pmf(1))", "1"},
         {"I(x; y; x xor y for (x, y) ~ bernoulli(1/2)^2)", "-1"},
         {"I(x; y | x xor y for (x, y) ~ bernoulli(1/2)^2)", "1"},
         {"independent(x, x xor y for (x, y) ~ bernoulli(1/2)^2)", "1"},
         {"independent(x, y, x xor y for (x, y) ~ bernoulli(1/2)^2)", "0"},
         {"markov(x, (x, y), y for (x, y) ~ bernoulli(1/2)^2)", "1"},
         {"markov(x, y, y, x for (x, y) ~ bernoulli(1/2)^2)", "0"}});
}

TEST_CASE("classes and learners") {
    check_values({{"thresholds(5) = {k..5 for k in 1..5}", "1"},
                  {"points(2)", "{{1}, {2}}"},
                  {"vc(thresholds(9))", "1"},
                  {"vc(subsets({(1, 1), (2, 5), (7, 0)}))", "3"},
                  {"vc({{}})", "0"},
                  {"labelled(pmf(1/4, 3/4), {2})", "pmf{(1, 0): 1/4, (2, 1): 3/4}"},
                  {"err({1, 2}, labelled(pmf(1/4, 3/4), {2}))", "1/4"},
                  {"err({1}, [(1, 1), (1, 0), (2, 1)])", "2/3"},
                  {"generic(points(3))([(1, 0)])", "pmf{{2}: 1/2, {3}: 1/2}"},
                  {"information(generic({{}}), labelled(uniform(1..2), {1}), 3)", "0"},
                  {"privacy({[0]: pmf(3/4, 1/4), [1]: pmf(1/4, 3/4)}) = ln(3)", "1"},
                  {"privacy({[0]: pmf(1, 0), [1]: pmf(1/2, 1/2)})", "inf"},
                  {"privacy({(0, 0): pmf(1, 0), (1, 1): pmf(0, 1)})", "0"},
                  {"Pr[abs(err(h, s) - err(h, labelled(uniform(1..8), 5..8))) > 1/4 for s ~ "
                   "labelled(uniform(1..8), 5..8)^4, h ~ generic(thresholds(8))(s)]",
                   "53345/688128"}});
}

TEST_CASE("irrational values have the digits that were asked for") {
    check_values({{"H(weights(1, 2, 3, 4))", "1.846439344671015493434197746305045223237"},
                  {"KL(bernoulli(1/2 + 1e-9) || bernoulli(1/2))",
                   "2.885390081777926816643442749855735487744e-18"},
                  {"information(generic(thresholds(5)), labelled(weights(1, 2, 3, 4, 5), 4..5), 3)",
                   "0.7592182197177082643192714035882462603108"},
                  {"information(generic(points(64)), labelled(uniform(2..64), {1}), 32)",
                   "0.7212508077501367163505340122058828914201"},
                  {"information(generic(union(points(16) - {{1}}, {(2..16)})), "
                   "labelled(weights(if x = 1 then 45 else 1 for x in 1..16), 2..16), 4)",
                   "1.308497648960532343744025348170390640677"}},
                 40);
    CHECK(value_of("[sqrt(2), 1]", 3) == "(1.41, 1)");
}

TEST_CASE("what has no meaning is refused with its cause") {
    check_refusals({{"1/0", "division by zero"},
                    {"inf - inf", "inf - inf"},
                    {"inf / inf", "inf / inf"},
                    {"log(-1)", "negative"},
                    {"sqrt(-1)", "negative"},
                    {"(1/0) * 0", "division by zero"},
                    {"min(x for x in 1..0)", "minimum of nothing"},
                    {"mean([])", "mean of nothing"},
                    {"uniform({})", "empty set"},
                    {"E[x | x > 1 for x ~ pmf(1, 0)]", "probability 0"},
                    {"H(x given x > 1 for x ~ pmf(1, 0))", "probability 0"},
                    {"[1, 2][3]", "no position 3"},
                    {"H(s[3] for s ~ pmf(1)^2)", "no position 3"},
                    {"{1: 2}(3)", "outside the domain"},
                    {"{1: 2, 1: 3}", "repeated"},
                    {"H(pmf(1/3, 1/3))", "sum to 2/3"},
                    {"pmf(2, -1)", "negative"},
                    {"weights(0, 0)", "sum to zero"},
                    {"bernoulli(2)", "outside [0, 1]"},
                    {"1..5/2", "must be an integer"},
                    {"1 mod 0", "above 0"},
                    {"sum(1 for x, y in [(1, 2)])", "two readings"},
                    {"not 2", "0 or 1"},
                    {"vc({})", "empty"},
                    {"err({1}, [(1, 2)])", "label 0 or 1"},
                    {"sum(a for (a, b) in [[1, 2, 3]])", "cannot unpack"},
                    {"[][1](2) + [][1][1]", "no position"}});
}

TEST_CASE("what is past a limit is refused") {
    check_refusals({{"subsets(1..100)", "too large"},
                    {"10^10^10", "too large"},
                    {"1e999999999999", "too large"},
                    {"uniform(1..10^9)", "too large"},
                    {"pmf(1/2, 1/2)^100", "too large"},
                    {"sum(1 for x in 1..10^12)", "too large"},
                    {"(1..2)^(10^12)", "too large"},
                    {"1..10^30", "too large"},
                    {"vc(thresholds(10^9))", "too large"}});
    for (const std::string& text :
         {repeated("(", 10'000), repeated("[", 10'000), repeated("-", 10'000) + "1",
          repeated("1 + ", 10'000) + "1", repeated("2^", 10'000) + "1",
          "f" + repeated("(1)", 10'000), repeated("if 1 then 1 else ", 10'000) + "1",
          "sum(1 " + repeated("for x in {1} ", 10'000) + ")"}) {
        INFO(text.substr(0, 30));
        CHECK_THAT(refusal([&] { value_of(text); }), Contains("nest"));
    }
    CHECK(value_of(repeated("(", 99) + "1" + repeated(")", 99)) == "1");
    CHECK(value_of(repeated("1 + ", 499) + "1") == "500");
    CHECK(value_of("size([" + repeated("1, ", 10'000) + "])") == "10000");
}
