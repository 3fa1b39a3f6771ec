#include "c_api/border.hpp"

#include <atomic>
#include <cstring>

namespace navsim::c_api {
namespace {

struct LastError {
  std::string text;
  const char* message = "";  ///< `text`, unless there was no memory for it.
};
thread_local LastError last_error;

NavsimStatus noted(NavsimStatus status, const char* message) noexcept {
  try {
    last_error.message = last_error.text.assign(message).c_str();
  } catch (const std::exception&) {
    last_error.message = "out of memory";
  }
  return status;
}

}  // namespace

NavsimStatus note_failure() noexcept {
  try {
    throw;
  } catch (const StatusError& error) {
    return noted(error.status, error.what());
  } catch (const InputError& error) {
    return noted(NAVSIM_ERROR_INPUT, error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    return noted(NAVSIM_ERROR_INPUT, error.what());
  } catch (const host::StateError& error) {
    return noted(NAVSIM_ERROR_STATE, error.what());
  } catch (const std::invalid_argument& error) {
    return noted(NAVSIM_ERROR_ARGUMENT, error.what());
  } catch (const std::bad_alloc&) {
    return noted(NAVSIM_ERROR_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return noted(NAVSIM_ERROR_INTERNAL, error.what());
  } catch (...) {
    return noted(NAVSIM_ERROR_INTERNAL, "a callback threw an exception");
  }
}

void require_pointer(const void* pointer, std::string_view name) {
  if (pointer == nullptr) {
    throw std::invalid_argument(std::string(name) + " is null");
  }
}

std::string_view bytes_at(const void* data, std::size_t size, std::string_view name) {
  if (size == 0) {
    return {};
  }
  require_pointer(data, name);
  return {static_cast<const char*>(data), size};
}

NavsimBytes new_bytes(const void* data, std::size_t size) {
  char* const copy = new char[size + 1];
  std::memcpy(copy, data, size);
  copy[size] = '\0';
  return {copy, size};
}

Arena& fresh_answer_arena() {
  thread_local Arena arena;
  arena.release();
  return arena;
}

std::uint64_t new_handle_id() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

// These are never destroyed: a garbage collector may give a handle back while the process exits.

Handles<const host::Script>& scenarios() {
  static auto& handles = *new Handles<const host::Script>("scenario");
  return handles;
}

Handles<WorldEntry>& worlds() {
  static auto& handles = *new Handles<WorldEntry>("world");
  return handles;
}

}  // namespace navsim::c_api

const char* navsim_error_message() { return navsim::c_api::last_error.message; }
const char* navsim_version() { return NAVSIM_VERSION; }
uint32_t navsim_engine_revision() { return navsim::kEngineRevision; }

void navsim_bytes_free(NavsimBytes* bytes) {
  if (bytes != nullptr) {
    delete[] bytes->data;
    *bytes = {};
  }
}
