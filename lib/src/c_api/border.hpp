// What every function of navsim.h does at the border: it checks handles and pointers, and lets no exception
// out.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "c_api/codec.hpp"
#include "host/game.hpp"

namespace navsim::c_api {

/// A failure with a status of its own.
class StatusError : public std::runtime_error {
 public:
  StatusError(NavsimStatus code, const std::string& message) : std::runtime_error(message), status(code) {}

  NavsimStatus status;
};

/// Notes the message of the exception that is being handled, for navsim_error_message().
[[nodiscard]] NavsimStatus note_failure() noexcept;

template <class Body>
NavsimStatus guarded(const Body& body) noexcept {
  try {
    body();
    return NAVSIM_OK;
  } catch (...) {
    return note_failure();
  }
}

/// Throws std::invalid_argument if it is null.
void require_pointer(const void* pointer, std::string_view name);
[[nodiscard]] std::string_view bytes_at(const void* data, std::size_t size, std::string_view name);

/// Clears an out-parameter, so that a failed call leaves no garbage in it.
template <class T>
T& cleared(T* result) {
  require_pointer(static_cast<const void*>(result), "the pointer for the result");
  return *result = T{};
}

/// A copy that navsim_bytes_free() frees.
[[nodiscard]] NavsimBytes new_bytes(const void* data, std::size_t size);
/// Releases the calling thread's last answer or report, and gives the room for its next.
[[nodiscard]] Arena& fresh_answer_arena();

/// No id is ever given out twice, to objects of any type.
[[nodiscard]] std::uint64_t new_handle_id();

/// The live objects of one type. An object outlives its handle until the calls that use it have returned.
template <class T>
class Handles {
 public:
  explicit Handles(std::string_view noun) : noun_(noun) {}

  std::uint64_t add(std::shared_ptr<T> object) {
    const std::scoped_lock lock(mutex_);
    return objects_.emplace(new_handle_id(), std::move(object)).first->first;
  }
  std::shared_ptr<T> get(std::uint64_t id) {
    const std::scoped_lock lock(mutex_);
    return find(id)->second;
  }
  /// It returns the object, so that it is not destroyed under the lock.
  std::shared_ptr<T> remove(std::uint64_t id) {
    const std::scoped_lock lock(mutex_);
    return std::move(objects_.extract(find(id)).mapped());
  }

 private:
  auto find(std::uint64_t id) {
    const auto found = objects_.find(id);
    if (found == objects_.end()) {
      throw StatusError(
          NAVSIM_ERROR_HANDLE,
          "the " + std::string(noun_) + (id == 0 ? " is null" : " has been destroyed, or never was one"));
    }
    return found;
  }

  std::string_view noun_;
  std::mutex mutex_;
  std::unordered_map<std::uint64_t, std::shared_ptr<T>> objects_;
};

struct WorldEntry {
  explicit WorldEntry(host::Game start) : game(std::move(start)) {}

  /// To be called when the game's events change.
  void forget_events() {
    events.clear();
    event_arena.release();
  }

  std::mutex mutex;
  host::Game game;
  Arena event_arena;
  std::map<LayoutVersion, std::vector<NavsimEvent>> events;  ///< Encoded when they are first asked for.
};

[[nodiscard]] Handles<const host::Script>& scenarios();
[[nodiscard]] Handles<WorldEntry>& worlds();

/// Calls `body(entry)` while no other thread uses the world.
template <class Body>
NavsimStatus with_world(NavsimWorld world, const Body& body) noexcept {
  return guarded([&] {
    const std::shared_ptr<WorldEntry> entry = worlds().get(world.id);
    const std::scoped_lock lock(entry->mutex);
    body(*entry);
  });
}

/// Stores `get(entry)` in the out-parameter.
template <class T, class Get>
NavsimStatus from_world(NavsimWorld world, T* result, const Get& get) noexcept {
  if (result != nullptr) {
    *result = T{};
  }
  return with_world(world, [&](WorldEntry& entry) {
    T& out = cleared(result);
    out = get(entry);
  });
}

}  // namespace navsim::c_api
