#!/bin/sh
# Double-click to start Workshop on macOS. Only the first start needs the internet.
cd "$(dirname "$0")" || exit 1
PATH="$PATH:$HOME/.local/bin"

LOG=install.log

fail() {
  printf '\n%s\n\n%s\n\n%s\n' "$1" "$2" "按 Return 鍵關閉。Press Return to close."
  read -r _
  exit 1
}

logged() {
  "$@" >"$LOG" 2>&1 && return
  cat "$LOG"
  return 1
}

# The installer's own words tell which it was. Fetching a build's tools can fail too, so the network comes first.
not_installed() {
  if grep -qsiE 'Failed to (fetch|establish)|Retrying \(|dns error|timed out' "$LOG"; then
    fail "安裝沒有完成，因為無法下載。請確認已連上網路，再按兩下這個檔案。" \
      "The installation could not download its files. Check the internet connection and double-click this file again."
  elif grep -qsiE 'Failed (to build|building wheel)|compiler|xcrun|xcode-select' "$LOG"; then
    fail "安裝沒有完成：有個程式庫沒有適合這個 Python 的現成版本，又無法在這台電腦編譯。請安裝 Python 3.13，刪除這裡的 .venv 資料夾，再按兩下這個檔案。" \
      "A library has no ready-made version for this Python, and could not be compiled here. Install Python 3.13, delete the .venv folder here and double-click this file again."
  fi
  fail "安裝沒有完成，原因寫在上面。" "The installation did not finish. The reason is above."
}

install() {
  echo "第一次啟動：正在安裝，需要網路，請稍候幾分鐘。"
  echo "First start: installing. This needs the internet and a few minutes."
  if command -v uv >/dev/null; then
    logged uv sync --no-dev --inexact
    return
  fi
  for python in python3.13 python3.14 python3.12 python3.11 python3; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      logged "$python" -m venv .venv && logged .venv/bin/python -m pip install --prefer-binary --editable .
      return
    fi
  done
  fail "需要 Python 3.11 以上的版本。請到 https://www.python.org/downloads/ 下載安裝，再按兩下這個檔案。" \
    "Workshop needs Python 3.11 or later. Install it from https://www.python.org/downloads/ and double-click this file again."
}

.venv/bin/workshop serve --help >/dev/null 2>&1 || install || not_installed

.venv/bin/python -m workshop serve "$@" ||
  fail "Workshop 已停止，原因寫在上面。" "Workshop has stopped. The reason is above."
