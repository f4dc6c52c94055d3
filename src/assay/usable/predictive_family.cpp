#include "assay/usable/predictive_family.hpp"

#include "assay/number/work.hpp"

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

/// The work of copying one prediction.
constexpr Work copy_steps = 4;

bool is_constant(const Predictor& f) {
    for (int x = 1; x <= f.given.inputs(); ++x) {
        if (f.given(x) != f.null) return false;
    }
    return true;
}

} // namespace

Predictor Predictor::constant(int inputs, const Distribution& prediction) {
    return {Kernel(std::vector(inputs, prediction)), prediction};
}

PredictiveFamily::PredictiveFamily(std::vector<Predictor> members) : members_(std::move(members)) {
    if (members_.empty()) throw Undefined("a predictive family has no members");
    spend(copy_steps * std::ssize(members_) * (inputs() + 1));
    for (const Predictor& f : members_) {
        if (f.given.inputs() != inputs() || f.given.outputs() != labels() ||
            f.null.size() != labels()) {
            throw Undefined("the members of a predictive family differ in their inputs or labels");
        }
    }
}

PredictiveFamily PredictiveFamily::tables(int inputs, std::span<const Distribution> menu) {
    const double count = std::pow(static_cast<double>(menu.size()), inputs + 1.0);
    require_affordable(count * copy_steps * (inputs + 1.0), "a family of all tables");
    if (count > 1e7) throw TooLarge("a family has more than 10^7 tables");
    std::vector<Predictor> members;
    for (std::size_t code = 0; code < static_cast<std::size_t>(count); ++code) {
        // The digits of the code, in the base of the menu's size, pick the predictions.
        std::vector<Distribution> rows;
        std::size_t digits = code;
        for (int x = 1; x <= inputs; ++x, digits /= menu.size())
            rows.push_back(menu[digits % menu.size()]);
        members.push_back({Kernel(std::move(rows)), menu[digits]});
    }
    return PredictiveFamily(std::move(members));
}

std::vector<Distribution> PredictiveFamily::predictions_without_constant() const {
    std::vector<Distribution> known;
    for (const Predictor& f : members_) {
        if (is_constant(f)) known.push_back(f.null);
    }
    const auto with_constant = std::ssize(known);
    for (const Predictor& f : members_) {
        for (int x = 0; x <= inputs(); ++x) {
            const Distribution& prediction = x == 0 ? f.null : f.given(x);
            spend(std::ssize(known));
            if (std::ranges::find(known, prediction) == known.end()) known.push_back(prediction);
        }
    }
    return {known.begin() + with_constant, known.end()};
}

bool PredictiveFamily::has_optional_ignorance() const {
    return predictions_without_constant().empty();
}

PredictiveFamily PredictiveFamily::closure() const {
    std::vector<Predictor> members = members_;
    for (const Distribution& prediction : predictions_without_constant()) {
        members.push_back(Predictor::constant(inputs(), prediction));
    }
    return PredictiveFamily(std::move(members));
}

PredictiveFamily PredictiveFamily::reading(std::span<const int> view) const {
    std::vector<Predictor> members;
    for (const Predictor& f : members_) {
        const auto row = [&](int x) { return f.given(view[x - 1]); };
        members.push_back({Kernel(static_cast<int>(view.size()), row), f.null});
    }
    return PredictiveFamily(std::move(members));
}

PredictiveFamily operator|(PredictiveFamily a, const PredictiveFamily& b) {
    a.members_.insert(a.members_.end(), b.members_.begin(), b.members_.end());
    return PredictiveFamily(std::move(a.members_));
}

} // namespace assay
