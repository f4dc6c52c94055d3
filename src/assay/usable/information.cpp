#include "assay/usable/information.hpp"

#include "assay/number/work.hpp"

namespace assay {
namespace {

int inputs_of(const Joint& p) {
    if (p.sizes().size() != 2) throw Undefined("a joint law of an input and a label is needed");
    return p.sizes()[0];
}

int labels_of(const Joint& p) { return p.law().size() / inputs_of(p); }

/// The law of a function of the pair, which numbers its values from 1 in lexicographic order.
Joint image_of(const Joint& p, int inputs, int labels, const std::function<int(int, int)>& point) {
    std::vector<int> image;
    for (int x = 1; x <= inputs_of(p); ++x) {
        for (int y = 1; y <= labels_of(p); ++y) image.push_back(point(x, y));
    }
    return {{inputs, labels}, p.law().map(image, inputs * labels)};
}

using Loss = std::function<Real(const Predictor&)>;

Real least_loss(const PredictiveFamily& family, const Loss& loss) {
    Real least = Real::infinity();
    for (const Predictor& f : family.members()) least = min(least, loss(f));
    return least;
}

const Predictor& first_best(const PredictiveFamily& family, const Loss& loss) {
    const Predictor* best = &family.members().front();
    Real least = Real::infinity();
    for (const Predictor& f : family.members()) {
        if (Real next = loss(f); next < least) {
            least = std::move(next);
            best = &f;
        }
    }
    return *best;
}

} // namespace

Real mean_over(const Joint& p, const std::function<Real(int, int)>& f) {
    const int labels = labels_of(p);
    return p.law().expect(
        [&](int pair) { return f((pair - 1) / labels + 1, (pair - 1) % labels + 1); });
}

Real log_loss(const Distribution& q, const Distribution& label) {
    if (q.size() != label.size()) throw Undefined("a prediction does not fit the labels");
    return label.expect([&](int y) { return -log2(q(y)); });
}

Real log_loss(const Kernel& f, const Joint& p) {
    if (f.inputs() != inputs_of(p) || f.outputs() != labels_of(p)) {
        throw Undefined("a predictor does not fit the joint law");
    }
    return mean_over(p, [&](int x, int y) { return -log2(f(x)(y)); });
}

Real v_entropy(const PredictiveFamily& family, const Joint& p) {
    const Distribution label = p.marginal({2});
    return least_loss(family, [&](const Predictor& f) { return log_loss(f.null, label); });
}

Real conditional_v_entropy(const PredictiveFamily& family, const Joint& p) {
    return least_loss(family, [&](const Predictor& f) { return log_loss(f.given, p); });
}

Real v_information(const PredictiveFamily& family, const Joint& p) {
    return v_entropy(family, p) - conditional_v_entropy(family, p);
}

Real empirical_v_information(const PredictiveFamily& family, std::span<const Observation> sample) {
    spend(std::ssize(sample));
    std::vector<std::int64_t> counts(static_cast<std::size_t>(family.inputs()) * family.labels());
    for (const auto& [x, y] : sample) {
        if (x < 1 || x > family.inputs() || y < 1 || y > family.labels()) {
            throw Undefined("an observation does not fit the family");
        }
        ++counts[(x - 1) * family.labels() + y - 1];
    }
    return v_information(family, Joint({family.inputs(), family.labels()},
                                       Distribution::from_integers(std::move(counts))));
}

Predictor best_predictions(const PredictiveFamily& family, const Joint& p) {
    const Distribution label = p.marginal({2});
    return {first_best(family, [&](const Predictor& f) { return log_loss(f.given, p); }).given,
            first_best(family, [&](const Predictor& f) { return log_loss(f.null, label); }).null};
}

Predictor true_predictions(const Joint& p) {
    const Distribution input = p.marginal({1});
    const Distribution label = p.marginal({2});
    const auto given = [&](int x) {
        if (input(x) == 0) return label;
        std::vector<Real> weights;
        for (int y = 1; y <= label.size(); ++y) weights.push_back(p({x, y}));
        return Distribution::from_weights(std::move(weights));
    };
    return {Kernel(inputs_of(p), given), label};
}

Real pvi(const Distribution& null, const Distribution& given, int y) {
    return log2(given(y)) - log2(null(y));
}

Real pmi(const Joint& p, int x, int y) {
    return log2(p({x, y}) / (p.marginal({1})(x) * p.marginal({2})(y)));
}

Joint with_input_mapped(const Joint& p, std::span<const int> image, int inputs) {
    if (std::ssize(image) != inputs_of(p)) throw Undefined("a map does not fit the inputs");
    const int labels = labels_of(p);
    return image_of(p, inputs, labels,
                    [&](int x, int y) { return (image[x - 1] - 1) * labels + y; });
}

Joint reversed(const Joint& p) {
    const int inputs = inputs_of(p);
    return image_of(p, labels_of(p), inputs, [&](int x, int y) { return (y - 1) * inputs + x; });
}

} // namespace assay
