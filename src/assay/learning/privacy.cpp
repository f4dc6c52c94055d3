#include "assay/learning/privacy.hpp"

#include "assay/number/work.hpp"

#include <algorithm>

namespace assay {

namespace {

// The largest ratio among the answers on sequences that are all neighbours of one another.
Real widest_ratio(const std::vector<const Distribution*>& answers) {
    Real widest = 1;
    for (int output = 1; output <= answers.front()->size(); ++output) {
        spend(2 * std::ssize(answers));
        Real least = (*answers.front())(output);
        Real most = least;
        for (const Distribution* answer : std::span(answers).subspan(1)) {
            least = min(least, (*answer)(output));
            most = max(most, (*answer)(output));
        }
        if (most.sign() == 0) continue;
        if (least.sign() == 0) return Real::infinity();
        widest = max(widest, most / least);
    }
    return widest;
}

} // namespace

Real privacy_ratio(const Kernel& kernel, int letters, int m) {
    if (m < 0 || sequence_count(letters, m, Order::matters) != kernel.inputs()) {
        throw Undefined("the inputs of a kernel are not the sequences of one length");
    }
    Real widest = 1;
    std::vector<const Distribution*> answers(letters);
    for (int stride = 1; stride < kernel.inputs(); stride *= letters) {
        for (int input = 0; input < kernel.inputs() && !widest.is_infinite(); ++input) {
            if (input / stride % letters != 0) continue;
            for (int i = 0; i < letters; ++i) answers[i] = &kernel(input + i * stride + 1);
            widest = max(widest, widest_ratio(answers));
        }
    }
    return widest;
}

Real privacy_ratio(const Learner& learner, int m) {
    if (m == 0) return 1;
    const int letters = 2 * learner.hypotheses().points();
    const Distribution every_example = Distribution::uniform(letters);
    require_affordable(sequence_count(letters, m - 1, learner.order()) * letters *
                           (30.0 + m + 5.0 * learner.hypotheses().size()),
                       "the privacy of a learner");
    std::vector<Distribution> rows;
    if (learner.order() == Order::matters) {
        for_each_sample(every_example, m, Order::matters, [&](const Sample& sample, const Real&) {
            rows.push_back(learner(sample));
        });
        return privacy_ratio(Kernel(std::move(rows)), letters, m);
    }
    Real widest = 1;
    for_each_sample(every_example, m - 1, Order::ignored, [&](const Sample& shared, const Real&) {
        if (widest.is_infinite()) return;
        rows.clear();
        for (int z = 1; z <= letters; ++z) {
            Sample sample = shared;
            sample.insert(std::ranges::upper_bound(sample, Example::at(z)), Example::at(z));
            rows.push_back(learner(sample));
        }
        widest = max(widest, privacy_ratio(Kernel(rows), letters, 1));
    });
    return widest;
}

Real privacy(const Kernel& kernel, int letters, int m) {
    return ln(privacy_ratio(kernel, letters, m));
}

Real privacy(const Learner& learner, int m) { return ln(privacy_ratio(learner, m)); }

} // namespace assay
