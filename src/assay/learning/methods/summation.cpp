#include "assay/learning/methods/method.hpp"

#include "assay/number/work.hpp"
#include "assay/probability/measures.hpp"

#include <map>
#include <numeric>

namespace assay::learning {

namespace {

constexpr std::size_t most_pooled_weights = std::size_t{1} << 20;

Outputs sum_over_samples(const Learner& learner, const Distribution& examples, int m, Order order) {
    const int size = learner.hypotheses().size();
    Outputs outputs{std::vector<Real>(size)};
    const auto add = [&](const Distribution& answer, const Real& mass) {
        spend(size / 4);
        for (int h = 1; h <= size; ++h) {
            if (!answer(h).is_plain_zero()) outputs.block_masses[h - 1] += mass * answer(h);
        }
        outputs.conditional_entropy += mass * entropy(answer);
    };
    // Most learners give few different answers, so samples are pooled by their answer.
    std::map<std::vector<std::int64_t>, Real> pools;
    std::vector<std::int64_t> weights;
    for_each_sample(examples, m, order, [&](const Sample& sample, const Real& mass) {
        const Distribution answer = learner(sample);
        if (!answer.is_integral() || pools.size() * size > most_pooled_weights) {
            return add(answer, mass);
        }
        spend(4 + size / 4);
        weights.assign(answer.weights().begin(), answer.weights().end());
        pools[weights] += mass;
    });
    for (const auto& [answer, mass] : pools) add(Distribution::from_integers(answer), mass);
    return outputs;
}

} // namespace

Method by_summation(const Learner& learner, const Distribution& examples, int m, Order order) {
    const int size = learner.hypotheses().size();
    const int letters = examples.support().size();
    const double per_sample =
        25 + 3 * operation_steps() + m / 3.0 + size * (1 + std::min(m, letters) / 3.0);
    Method method{order == Order::matters ? "enumerating samples" : "sample types",
                  sequence_count(letters, m, order) * per_sample, std::vector<int>(size),
                  [&, m, order] { return sum_over_samples(learner, examples, m, order); }, false};
    std::iota(method.block_of.begin(), method.block_of.end(), 0);
    return method;
}

} // namespace assay::learning
