// Every target in a range at once, where all values are whole and none is negative.
// Tables are sorted, so the last step visits only the values that can land in the range.
#pragma once

#include <bit>

#include "parts.hpp"
#include "watch.hpp"

class WholeSweep {
public:
    WholeSweep(const Hand& hand, Rules rules, i64 low, i64 high, Watch& watch)
        : hand_(hand), rules_(rules), low_(low), high_(high), watch_(watch) {}

    static bool suits(Rules rules, std::span<const Ratio> cards) {
        const auto plain = [](Ratio card) { return card.d == 1 && card.n > 0; };
        return rules.ops == 15 && !rules.fractions && !rules.negatives &&
               std::ranges::all_of(cards, plain);
    }

    void clear() { shelf_.clear(); }

    void mark(char* row) {
        const Shape& shape = *hand_.shape;
        hand_.height(shape.whole());  // rules out overflow
        shelf_.open(hand_, std::max(hand_.size() - 1, 1));
        marks_.assign(size_t(high_ - low_) + 2, 0);
        for (auto [small, large] : shape.splits(shape.whole()))
            for (i64 a : table(small)) mark_steps(a, table(large));
        const int last_tabled = std::max(shape.whole() - 1, 1);
        for (int part = shape.first_usable(rules_); part <= last_tabled; ++part)
            for (i64 value : table(part)) {
                if (value > high_) break;
                if (value >= low_) marks_[size_t(value - low_)] = 1;
            }
        if (!rules_.zero && low_ <= 0 && 0 <= high_) marks_[size_t(-low_)] = 0;
        std::copy(marks_.begin(), marks_.end() - 1, row);
    }

private:
    using Values = std::vector<i64>;
    static constexpr i64 SMALL = 1 << 16;

    const Hand& hand_;
    const Rules rules_;
    const i64 low_, high_;
    Watch& watch_;
    Shelf<Values> shelf_;
    std::vector<char> marks_;  // one more place takes every miss, which saves a branch
    std::vector<u64> small_ = std::vector<u64>(SMALL / 64);
    Values large_, sorted_;

    void mark_steps(i64 a, const Values& values) {
        watch_.worked(values.size());
        char* const marks = marks_.data();
        const i64 low = low_, high = high_, least = std::max(low, i64{1});
        const u64 miss = marks_.size() - 1;
        const auto mark = [=](i64 value) { marks[std::min(u64(value - low), miss)] = 1; };
        const auto mark_quotient = [=](i64 top, i64 bottom) {
            mark(top % bottom ? low - 1 : top / bottom);
        };
        if (!a) mark(0);
        for (i64 b : values) {
            if (b > high + a) break;
            mark(a + b), mark(std::abs(a - b)), mark(a * b);
        }
        for (i64 b : values) {
            if (i128{b} * least > a) break;
            if (b) mark_quotient(a, b);
        }
        if (a <= 1) return;  // b / 1 is b * 1
        for (auto b = values.rbegin(); b != values.rend() && *b >= i128{a} * least; ++b)
            if (*b <= i128{a} * high) mark_quotient(*b, a);
    }

    const Values& table(int part) {
        Values& values = shelf_[part];
        if (!values.empty()) return values;
        const auto& splits = hand_.shape->splits(part);
        if (splits.empty()) return values = {hand_.last_card(part).n};
        for (auto [small, large] : splits) table(small), table(large);
        // Most values are small, and a bit set sorts those and drops their repeats for nothing.
        const auto add = [&](i64 value) {
            if (value < SMALL) small_[size_t(value) / 64] |= u64{1} << value % 64;
            else large_.push_back(value);
        };
        for (auto [small, large] : splits)
            for (i64 a : shelf_[small]) {
                watch_.worked(shelf_[large].size());
                for (i64 b : shelf_[large]) {
                    const i64 top = std::max(a, b), bottom = std::min(a, b);
                    add(a + b), add(top - bottom), add(a * b);
                    if (bottom && top % bottom == 0) add(top / bottom);
                }
            }
        if (!rules_.zero) small_[0] &= ~u64{1};
        sorted_.clear();
        for (size_t word = 0; word < small_.size(); ++word)
            for (u64& bits = small_[word]; bits; bits &= bits - 1)
                sorted_.push_back(i64(word * 64) + std::countr_zero(bits));
        std::ranges::sort(large_);
        std::ranges::unique_copy(large_, std::back_inserter(sorted_));
        large_.clear();
        watch_.allocated(i64(sorted_.size() * sizeof(i64)) + 128);
        return values = sorted_;
    }
};
