#!/bin/bash
# Double-click this in the Finder. It installs gmkit the first time, and opens the dashboard.
bash "$(dirname "$0")/scripts/run" "$@"
status=$?
# 130 is Ctrl+C, which is no failure.
if [ "$status" -ne 0 ] && [ "$status" -ne 130 ]; then
  echo
  echo "gmkit has stopped. The lines above say why, and what to do. Press Enter to close this window."
  read -r
fi
exit "$status"
