// The limits on a search: time, memory and Ctrl-C.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <new>
#include <thread>

#include "model.hpp"

struct OutOfTime {};
struct Cancelled {};

class Watch {
public:
    std::atomic<bool> cancelled = false;

    // `poll` runs now and then on the calling thread, and throws to interrupt the search.
    Watch(double seconds, i64 memory, std::function<void()> poll)
        : seconds_(seconds), memory_(memory), poll_(std::move(poll)) {}

    // Reading the clock costs as much as ten steps, so it is read once in many.
    void worked(size_t steps) {
        static thread_local size_t unchecked = 0;
        if ((unchecked += steps) < 20000) return;
        unchecked = 0;
        if (cancelled) throw Cancelled{};
        const double elapsed = std::chrono::duration<double>(Clock::now() - start_).count();
        if (elapsed > seconds_) throw OutOfTime{};
        if (std::this_thread::get_id() == caller_ && elapsed > next_poll_) {
            next_poll_ = elapsed + 0.05;
            poll_();
        }
    }

    void allocated(i64 bytes) {
        if ((used_ += bytes) > memory_) throw std::bad_alloc{};
    }
    bool half_full() const { return used_ > memory_ / 2; }
    void freed_all() { used_ = 0; }

private:
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start_ = Clock::now();
    const std::thread::id caller_ = std::this_thread::get_id();
    const double seconds_;
    const i64 memory_;
    const std::function<void()> poll_;
    double next_poll_ = 0.05;
    std::atomic<i64> used_ = 0;
};
