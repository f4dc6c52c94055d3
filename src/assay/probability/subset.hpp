#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <vector>

namespace assay {

/// A subset of the points 1..n: an event, or a hypothesis as the points that it labels 1.
class Subset {
public:
    Subset() = default;
    explicit Subset(int universe, std::initializer_list<int> members = {});
    /// The points from..to, which is empty if from > to.
    static Subset range(int universe, int from, int to);
    static Subset where(int universe, const std::function<bool(int)>& condition);

    int universe() const { return universe_; }
    int size() const;
    bool empty() const { return size() == 0; }
    bool contains(int x) const {
        return x >= 1 && x <= universe_ && (word((x - 1) / 64) >> ((x - 1) % 64) & 1U) != 0;
    }
    /// In increasing order.
    std::vector<int> members() const;
    /// The least member above x, or 0 if there is none.
    int next_after(int x) const;

    void insert(int x);
    void erase(int x);

    Subset complement() const;
    friend Subset operator&(Subset a, const Subset& b) { return a.combine(b, std::bit_and{}); }
    friend Subset operator|(Subset a, const Subset& b) { return a.combine(b, std::bit_or{}); }
    friend Subset operator^(Subset a, const Subset& b) { return a.combine(b, std::bit_xor{}); }
    friend Subset operator-(const Subset& a, const Subset& b) { return a & b.complement(); }
    auto operator<=>(const Subset&) const = default;

private:
    int words() const { return static_cast<int>(later_words_.size()) + 1; }
    std::uint64_t word(int i) const { return i == 0 ? first_word_ : later_words_[i - 1]; }
    std::uint64_t& word(int i) { return i == 0 ? first_word_ : later_words_[i - 1]; }
    void require_point(int x) const;
    void require_same_universe(const Subset& other) const;

    template <typename Operation> Subset combine(const Subset& other, Operation operation) {
        require_same_universe(other);
        for (int i = 0; i < words(); ++i) word(i) = operation(word(i), other.word(i));
        return std::move(*this);
    }

    int universe_ = 0;
    std::uint64_t first_word_ = 0; // up to 64 points need no allocation
    std::vector<std::uint64_t> later_words_;
};

} // namespace assay
