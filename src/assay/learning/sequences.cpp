#include "assay/learning/sequences.hpp"

#include "assay/number/work.hpp"

#include <algorithm>

namespace assay {

namespace {

constexpr int longest_sequence = 1 << 20;

using Visit = std::function<void(std::span<const int>, const Real&)>;

class Walk {
public:
    Walk(const Distribution& p, std::vector<int> letters, int m, const Visit& visit)
        : p_(p), letters_(std::move(letters)), sequence_(m), visit_(visit) {}

    void sequences(int rest, const Real& probability) {
        if (rest == 0) return finish(probability);
        for (const int letter : letters_) {
            *(sequence_.end() - rest) = letter;
            sequences(rest - 1, probability * p_(letter));
        }
    }

    void types() {
        const int m = static_cast<int>(sequence_.size());
        for (const int letter : letters_) {
            std::vector<Real>& powers = powers_.emplace_back(1, Real(1));
            const Real mass = letters_.size() == 1 ? 1 : p_(letter);
            for (int k = 1; k <= m; ++k) powers.push_back(powers.back() * mass);
        }
        types_from(0, m, 1);
    }

private:
    void finish(const Real& probability) {
        spend(5 + std::ssize(sequence_) / 5);
        visit_(sequence_, probability);
    }

    // Fills the last `rest` places with letters from the `first` on.
    void types_from(std::size_t first, int rest, const Real& probability) {
        if (rest == 0) return finish(probability);
        for (std::size_t i = first; i < letters_.size(); ++i) {
            const int fewest = i + 1 == letters_.size() ? rest : 1;
            std::fill(sequence_.end() - rest, sequence_.end(), letters_[i]);
            Rational arrangements = 1;
            for (int count = rest; count >= fewest; --count) {
                types_from(i + 1, rest - count, probability * (arrangements * powers_[i][count]));
                if (count > fewest) arrangements *= Rational(count, rest - count + 1);
            }
        }
    }

    const Distribution& p_;
    std::vector<int> letters_;
    std::vector<int> sequence_;
    std::vector<std::vector<Real>> powers_;
    const Visit& visit_;
};

} // namespace

double sequence_count(int letters, int m, Order order) {
    if (order == Order::matters || letters == 0) return std::pow(letters, m);
    const int smaller = std::min(letters - 1, m);
    const double larger = std::max(letters - 1, m);
    double count = 1;
    for (int i = 1; i <= smaller && std::isfinite(count); ++i) count = count * (larger + i) / i;
    return count;
}

void for_each_sequence(const Distribution& p, int m, Order order, const Visit& visit) {
    if (m < 0) throw Undefined("a sample of negative size");
    std::vector<int> letters = p.support().members();
    const int count = static_cast<int>(letters.size());
    require_affordable(sequence_count(count, m, order) * (20 + m / 4.0) + 4.0 * count * m,
                       order == Order::matters ? "a sum over samples" : "a sum over sample types");
    if (m > longest_sequence)
        throw TooLarge("a sample of more than 2^20 examples is to be written out");
    Walk walk(p, std::move(letters), m, visit);
    if (order == Order::matters && count > 1) {
        walk.sequences(m, 1);
    } else {
        walk.types();
    }
}

void for_each_sample(const Distribution& examples, int m, Order order,
                     const std::function<void(const Sample&, const Real&)>& visit) {
    Sample sample;
    for_each_sequence(examples, m, order, [&](std::span<const int> indices, const Real& mass) {
        sample.resize(indices.size());
        std::ranges::transform(indices, sample.begin(), Example::at);
        visit(sample, mass);
    });
}

Real mean_over_samples(const Distribution& examples, int m, Order order,
                       const std::function<Real(const Sample&)>& f) {
    Real sum;
    for_each_sample(examples, m, order,
                    [&](const Sample& sample, const Real& mass) { sum += mass * f(sample); });
    return sum;
}

} // namespace assay
