// A world that ticks in real time on one thread, and serves the others between its ticks.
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

#include <navsim/replay.hpp>

#include "serve/feed.hpp"
#include "serve/record.hpp"
#include "viewer/live_reel.hpp"

namespace navsim::cli {

/// What a command came to at once.
struct Receipt {
  Tick tick = 0;
  std::vector<Event> events;
};

class LiveWorld {
 public:
  /// Throws InputError.
  LiveWorld(Scenario scenario, HostOptions options);

  /// Before run(). Throws InputError.
  void record_to(const std::filesystem::path& file);
  /// Ticks until told to stop, and then closes. Throws InputError if the recording cannot be finished.
  void run(const std::function<bool()>& should_stop);
  /// Ends the streams and all waiting; read() and submit() throw std::future_error from then on.
  void close();

  /// Calls `look` between two ticks, and waits for it.
  void read(const std::function<void(const World&)>& look);
  /// Waits for the tick in which the command acts.
  [[nodiscard]] Receipt submit(Command command);

  /// The viewer's stream: parts of a reel, from its opening.
  [[nodiscard]] Reply watch();

  [[nodiscard]] const std::string& name() const { return scenario_.name; }
  /// It tells this server from the next one on the same port.
  [[nodiscard]] const std::string& birth() const { return birth_; }
  [[nodiscard]] Feed& feed() { return feed_; }

 private:
  using Clock = std::chrono::steady_clock;
  using Look = std::packaged_task<void(const World&)>;
  struct Submission {
    Command command;
    std::promise<Receipt> receipt;
  };

  [[nodiscard]] const World& world() const { return recorder_ ? recorder_->world() : world_; }
  void serve_looks(Clock::time_point until);
  void step();

  Scenario scenario_;
  HostOptions options_;
  std::size_t next_scripted_ = 0;
  World world_;
  std::optional<Recorder> recorder_;  ///< Takes the world's place. It grows, so there is none without a file.
  std::optional<RecordFile> record_;
  Feed feed_{kMaxStreams};
  Feed viewers_{kMaxViewers};
  LiveReel reel_;
  std::string birth_ = std::to_string(std::chrono::system_clock::now().time_since_epoch().count());

  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<Look> looks_;
  std::vector<Submission> submissions_;
  bool is_closed_ = false;
};

}  // namespace navsim::cli
