// I(S; A(S)) of the generic learner to 40 digits, by the method that assay chooses, beside the
// enumeration of ordered samples. Times are CPU seconds, and include writing out the digits.
#include "assay/learning/information.hpp"

#include "assay/learning/methods/method.hpp"
#include "assay/number/decimal.hpp"

#include <fmt/format.h>

#include <ctime>
#include <numeric>

namespace {

using namespace assay;

struct Timed {
    std::string digits;
    double seconds;
};

// Quick jobs are repeated, so that the clock can resolve them.
Timed timed(const std::function<Real()>& compute) {
    const std::clock_t start = std::clock();
    for (int runs = 1;; ++runs) {
        std::string digits = to_text(compute(), 40);
        const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        if (seconds > 0.2) return {std::move(digits), seconds / runs};
    }
}

Timed report(std::string_view name, const HypothesisClass& hypotheses, const Distribution& p,
             int target, int m) {
    const Learner learner = generic_learner(hypotheses);
    const Distribution d = labelled(p, hypotheses[target]);
    Timed result = timed([&] { return information(learner, d, m); });
    fmt::print("{:<30} N = {:<5} m = {:<5} {:<15} {:>9.5f} s  {}\n", name, p.size(), m,
               learning::cheapest_method(learner, d, m).name, result.seconds, result.digits);
    return result;
}

Timed uniform_thresholds(int n, int m) {
    return report("thresholds, uniform", thresholds(n), Distribution::uniform(n), n / 2 + 1, m);
}

Distribution increasing(int n) {
    std::vector<std::int64_t> weights(n);
    std::iota(weights.begin(), weights.end(), 1);
    return Distribution::from_integers(weights);
}

HypothesisClass intervals_of(int n) {
    std::vector<Hypothesis> members;
    for (int from = 1; from <= n; ++from) {
        for (int to = from; to <= n; ++to) members.push_back(Subset::range(n, from, to));
    }
    return HypothesisClass(members);
}

} // namespace

int main() {
    const Timed fast = uniform_thresholds(8, 7);
    const Learner learner = generic_learner(thresholds(8));
    const Distribution d = labelled(Distribution::uniform(8), thresholds(8)[5]);
    const Timed plain =
        timed([&] { return learning::by_summation(learner, d, 7, Order::matters).information(); });
    fmt::print("{:<66} {:>9.5f} s  {}\n{:.0f} times faster\n\n", "the same by enumerating samples",
               plain.seconds, plain.digits, plain.seconds / fast.seconds);

    for (int n = 128; n <= 4096; n *= 2) uniform_thresholds(n, 1000);
    uniform_thresholds(1024, 10);
    report("thresholds, P(x) ~ x", thresholds(1024), increasing(1024), 700, 1000);
    report("points, target of mass 0", point_functions(256),
           Distribution::uniform(Subset::range(256, 2, 256)), 1, 1000);
    report("points, P(x) ~ x", point_functions(12), increasing(12), 1, 20);
    report("all intervals, uniform", intervals_of(12), Distribution::uniform(12), 37, 100);
    return fast.digits == plain.digits ? 0 : 1;
}
