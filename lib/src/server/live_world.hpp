// A world that ticks in real time on one thread, and serves other threads between its ticks.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <filesystem>
#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <vector>

#include <navsim/session.hpp>
#include <navsim_toolkit/server.hpp>

#include "server/event_stream.hpp"
#include "server/record_file.hpp"
#include "viewer/live_encoder.hpp"

namespace navsim::toolkit {

/// What became of a command in the tick that it acted in.
struct Receipt {
  Tick tick = 0;
  CommandResult result;
  std::vector<Event> events;  ///< Those that it yielded at once.
};

class LiveWorld {
 public:
  /// Throws InputError.
  LiveWorld(Scenario scenario, HostOptions options);

  /// As Server's. run() calls close() when it ends.
  void record_to(const std::filesystem::path& file, WarningSink warn);
  void run(const std::function<bool()>& should_stop);
  /// Ends the streams. Calls of read() and submit() that are waiting, and later ones, throw std::future_error.
  void close();

  /// Calls `reader` between two ticks, and waits for it.
  void read(const std::function<void(const World&)>& reader);
  /// Waits for the tick in which the command acts.
  [[nodiscard]] Receipt submit(Command command);

  /// As Names' methods, for any thread.
  [[nodiscard]] Command read_command(std::string json);
  [[nodiscard]] Query read_query(std::string json);
  [[nodiscard]] std::string spelling_of(std::string_view name);

  /// Opens a stream of chunks for a live viewer.
  [[nodiscard]] Reply watch();

  [[nodiscard]] const std::string& name() const { return scenario_.name; }
  /// A page uses it to notice that another server has taken over the port.
  [[nodiscard]] const std::string& instance_id() const { return instance_id_; }
  [[nodiscard]] EventStream& events() { return events_; }

 private:
  using Clock = std::chrono::steady_clock;
  using ReadTask = std::packaged_task<void(const World&)>;
  struct Submission {
    Command command;
    std::promise<Receipt> receipt{};
    std::size_t index = 0;  ///< Among the commands of its tick.
  };

  [[nodiscard]] const World& world() const { return session_.world(); }
  void serve_reads(Clock::time_point until);
  void step();

  Scenario scenario_;
  std::span<const TimedCommand> script_;  ///< The scenario's commands that have yet to act.
  Session session_;
  std::optional<RecordFile> record_;
  EventStream events_{kMaxStreams};
  EventStream viewers_{kMaxViewers};
  LiveEncoder encoder_;
  std::string instance_id_ = std::to_string(std::chrono::system_clock::now().time_since_epoch().count());

  std::mutex names_mutex_;
  Names names_;

  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<ReadTask> reads_;
  std::vector<Submission> submissions_;
  bool is_closed_ = false;
};

}  // namespace navsim::toolkit
