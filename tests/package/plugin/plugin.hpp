#pragma once

[[nodiscard]] bool guard_crosses_the_map();
