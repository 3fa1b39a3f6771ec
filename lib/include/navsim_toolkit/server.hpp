// A world that runs in real time and takes requests over HTTP. docs/http.md lists the routes.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <navsim/scenario.hpp>

namespace navsim::toolkit {

/// Where a server listens, and whom it lets in.
struct Access {
  std::string host = "127.0.0.1";
  int port = 0;  ///< 0 picks a free one.
  std::string token{};
  std::vector<std::string> other_names{};  ///< Further names that a request's `Host` header may have.
  std::vector<std::string>
      origins{};  ///< The web sites whose pages may call it, such as `http://localhost:5173`.
};

/// Takes a warning. It may be called on any thread.
using WarningSink = std::function<void(std::string_view)>;

class Server {
 public:
  /// Starts to listen. Requests wait until run() is called. Throws InputError.
  Server(Scenario scenario, HostOptions options, Access access);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  /// Keeps a scenario file that replays the run. Call it before run(). Throws InputError.
  void record_to(const std::filesystem::path& file, WarningSink warn);
  /// Steps the world on this thread until told to stop. Throws InputError if the recording cannot be finished.
  void run(const std::function<bool()>& should_stop);
  /// For other threads: has `reader` called between two ticks, and waits for that.
  void read(const std::function<void(const World&)>& reader);

  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] std::string url() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace navsim::toolkit
