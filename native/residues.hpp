// Tables of exact values, found by their residues modulo a prime so that no step needs a gcd.
// Equal values have equal residues, so a miss is a proof. A hit is confirmed exactly.
#pragma once

#include <array>
#include <bit>
#include <mutex>

#include "watch.hpp"

inline u64 folded(u64 x) { return std::min(x, x - PRIME); }

inline u64 times(u64 a, u64 b) {
    const u128 product = u128{a} * b;
    return folded((u64(product) & PRIME) + u64(product >> 61));
}

inline u64 inverse(u64 base) {
    u64 result = 1;
    for (u64 power = PRIME - 2; power; power >>= 1, base = times(base, base))
        if (power & 1) result = times(result, base);
    return result;
}

inline u64 residue(i64 n) { return u64(n < 0 ? n + PRIME : n); }

// The fraction is unreduced, but both its terms are below the prime. So only zero has residue 0.
struct Value {
    u64 residue, inverse;
    i64 n, d;
};

inline Value value_of(Ratio ratio) {
    const u64 scale = ratio.d == 1 ? 1 : inverse(u64(ratio.d));
    return {times(residue(ratio.n), scale), 0, ratio.n, ratio.d};
}

inline Value value_with_inverse(Ratio ratio) {
    const u64 n = residue(ratio.n), d = u64(ratio.d), both = inverse(times(n, d));
    return {times(times(n, n), both), times(times(d, d), both), ratio.n, ratio.d};
}

inline std::array<u64, 6> outcome_residues(const Value& x, const Value& y) {
    return {folded(x.residue + y.residue),         folded(x.residue + PRIME - y.residue),
            folded(y.residue + PRIME - x.residue), times(x.residue, y.residue),
            times(x.residue, y.inverse),           times(y.residue, x.inverse)};
}

struct WideRatio {
    i128 n, d;  // d is 0 after a division by zero
    bool fits() const { return d < PRIME && n < PRIME && n > -PRIME; }
};

inline WideRatio outcome(int i, const Value& x, const Value& y) {
    const i128 ps = i128{x.n} * y.d, rq = i128{y.n} * x.d, qs = i128{x.d} * y.d;
    switch (i) {
        case 0: return {ps + rq, qs};
        case 1: return {ps - rq, qs};
        case 2: return {rq - ps, qs};
        case 3: return {i128{x.n} * y.n, qs};
        case 4: return rq < 0 ? WideRatio{-ps, -rq} : WideRatio{ps, rq};
        default: return ps < 0 ? WideRatio{-rq, -ps} : WideRatio{rq, ps};
    }
}

// For two values with one residue. Their cross difference is a multiple of the prime and is below
// 2^185, so it is zero exactly when it is a multiple of 2^128 as well.
inline bool are_equal(WideRatio a, const Value& b) {
    return a.d && u128(a.n) * u128(b.d) == u128(b.n) * u128(a.d);
}

class Table {
public:
    std::vector<Value> values;
    bool swallows = false;  // set where any value at all would do
    std::atomic<bool> ready = false;
    std::mutex building;

    bool may_hold(u64 residue) const {
        const u64 bit = scrambled(residue) >> filter_shift_;
        return filter_[bit / 64] >> bit % 64 & 1;
    }

    const Value* find(u64 residue) const {
        const auto index = slots_.empty() ? 0 : slots_[slot(residue)];
        return index ? &values[index - 1] : nullptr;
    }

    void add(const Value& value, Watch& watch) {
        if (2 * values.size() >= slots_.size()) grow(watch);
        auto& index = slots_[slot(value.residue)];
        if (!index) {
            values.push_back(value);
            index = std::uint32_t(values.size());
        } else if (!are_equal({value.n, value.d}, values[index - 1])) {
            throw Declined{};  // two values with one residue
        }
    }

    void finish(Watch& watch) {
        watch.allocated(-i64((values.capacity() - values.size()) * sizeof(Value)));
        values.shrink_to_fit();
        filter_.assign(std::bit_ceil(values.size() / 2 + 1), 0);
        filter_shift_ = 58 - std::countr_zero(filter_.size());
        watch.allocated(i64(filter_.size() * sizeof(u64) + 2 * sizeof(Table)));
        // Montgomery's trick: one inversion of the product serves every value.
        u64 product = 1;
        for (Value& value : values) {
            const u64 bit = scrambled(value.residue) >> filter_shift_;
            filter_[bit / 64] |= u64{1} << bit % 64;
            value.inverse = value.n ? product : 0;
            if (value.n) product = times(product, value.residue);
        }
        u64 rest = inverse(product);
        for (auto value = values.rbegin(); value != values.rend(); ++value) {
            value->inverse = times(value->inverse, rest);
            if (value->n) rest = times(rest, value->residue);
        }
        ready = true;
    }

private:
    std::vector<std::uint32_t> slots_;  // an index into values, plus one
    std::vector<u64> filter_;
    int filter_shift_ = 0;

    size_t slot(u64 residue) const {
        for (u64 i = scrambled(residue) >> 32;; ++i) {
            const size_t slot = i & (slots_.size() - 1);
            if (!slots_[slot] || values[slots_[slot] - 1].residue == residue) return slot;
        }
    }

    void grow(Watch& watch) {
        const size_t size = slots_.empty() ? 16 : slots_.size() * (slots_.size() < 256 ? 4 : 2);
        watch.allocated(i64((size - slots_.size()) * (sizeof(Value) / 2 + sizeof(slots_[0]))));
        values.reserve(size / 2);
        slots_.assign(size, 0);
        for (std::uint32_t i = 0; i < values.size(); ++i) slots_[slot(values[i].residue)] = i + 1;
    }
};
