#include "assay/learning/learner.hpp"

#include "assay/number/work.hpp"

#include <algorithm>

namespace assay {

Learner::Learner(HypothesisClass outputs, Rule rule, Order order)
    : outputs_(std::move(outputs)), rule_(std::move(rule)), order_(order) {}

Learner Learner::deterministic(HypothesisClass outputs, std::function<int(const Sample&)> choice,
                               Order order) {
    const auto rule = [size = outputs.size(), choose = std::move(choice)](const Sample& sample) {
        return Distribution::point_mass(size, choose(sample));
    };
    return {std::move(outputs), rule, order};
}

Distribution Learner::operator()(const Sample& sample) const {
    spend(5);
    Distribution law = rule_(sample);
    if (law.size() != outputs_.size()) throw Undefined("a learner's answer does not fit its class");
    return law;
}

Learner generic_learner(HypothesisClass hypotheses) {
    const auto rule = [hypotheses](const Sample& sample) {
        return Distribution::uniform(empirical_minimisers(hypotheses, sample));
    };
    Learner learner(std::move(hypotheses), rule, Order::ignored);
    learner.generic_ = true;
    return learner;
}

Learner first_minimiser(HypothesisClass hypotheses) {
    const auto choice = [hypotheses](const Sample& sample) {
        return empirical_minimisers(hypotheses, sample).next_after(0);
    };
    return Learner::deterministic(std::move(hypotheses), choice, Order::ignored);
}

Learner last_minimiser(HypothesisClass hypotheses) {
    const auto choice = [hypotheses](const Sample& sample) {
        return empirical_minimisers(hypotheses, sample).members().back();
    };
    return Learner::deterministic(std::move(hypotheses), choice, Order::ignored);
}

Learner constant_learner(HypothesisClass hypotheses, Distribution law) {
    return {std::move(hypotheses), [answer = std::move(law)](const Sample&) { return answer; },
            Order::ignored};
}

Learner gibbs_learner(HypothesisClass hypotheses, Real discount) {
    if (discount <= 0 || discount > 1) throw Undefined("a discount is outside (0, 1]");
    const auto rule = [hypotheses, base = std::move(discount)](const Sample& sample) {
        const std::vector<int> counts = mistakes(hypotheses, sample);
        const int fewest = std::ranges::min(counts);
        std::vector<Real> weights;
        weights.reserve(counts.size());
        for (const int count : counts) weights.push_back(pow(base, count - fewest));
        return Distribution::from_weights(std::move(weights));
    };
    return {std::move(hypotheses), rule, Order::ignored};
}

Learner memorising_learner(int n) {
    const auto choice = [n](const Sample& sample) {
        spend(std::ssize(sample) / 4);
        std::vector<int> votes(n);
        for (const Example z : sample) {
            if (z.x >= 1 && z.x <= n) votes[z.x - 1] += z.y ? 1 : -1;
        }
        int bits = 0;
        for (int i = 0; i < n; ++i) bits |= votes[i] > 0 ? 1 << i : 0;
        return bits + 1;
    };
    return Learner::deterministic(all_functions(n), choice, Order::ignored);
}

Learner mix(const Real& t, const Learner& first, const Learner& second) {
    const bool unordered = first.order() == Order::ignored && second.order() == Order::ignored;
    return {first.hypotheses(),
            [=](const Sample& sample) { return mix(t, first(sample), second(sample)); },
            unordered ? Order::ignored : Order::matters};
}

} // namespace assay
