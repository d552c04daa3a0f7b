// A hash table that numbers its keys from 0, in the order in which they are added.
#pragma once

#include "watch.hpp"

// A Key has == and hash(). Memory is counted with `bytes` for each key: all that the caller keeps
// under its number.
template <class Key>
class Index {
public:
    Index(Watch& watch, size_t bytes) : watch_(watch), bytes_(bytes) {}

    const Key& operator[](int number) const { return keys_[number]; }
    int size() const { return int(keys_.size()); }

    // The key's number, and whether the key is new.
    std::pair<int, bool> add(const Key& key) {
        if (2 * keys_.size() >= slots_.size()) grow();
        const auto hash = std::uint32_t(scrambled(key.hash()) >> 32);
        size_t i = hash & (slots_.size() - 1);
        for (; slots_[i].number != NONE; i = (i + 1) & (slots_.size() - 1))
            if (slots_[i].hash == hash && keys_[slots_[i].number] == key)
                return {slots_[i].number, false};
        slots_[i] = {hash, size()};
        keys_.push_back(key);
        return {slots_[i].number, true};
    }

private:
    struct Slot {
        std::uint32_t hash = 0;
        int number = NONE;
    };
    Watch& watch_;
    const size_t bytes_;
    std::vector<Key> keys_;
    std::vector<Slot> slots_;

    void grow() {
        const size_t size = std::max(2 * slots_.size(), size_t{64});
        watch_.allocated(i64((size - slots_.size()) * (sizeof(Slot) + (sizeof(Key) + bytes_) / 2)));
        std::vector<Slot> larger(size);
        for (const Slot& slot : slots_) {
            if (slot.number == NONE) continue;
            size_t i = slot.hash & (size - 1);
            while (larger[i].number != NONE) i = (i + 1) & (size - 1);
            larger[i] = slot;
        }
        slots_ = std::move(larger);
    }
};
