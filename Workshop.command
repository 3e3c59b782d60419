#!/bin/sh
# Double-click to start Workshop on macOS. Only the first start needs the internet.
cd "$(dirname "$0")" || exit 1
PATH="$PATH:$HOME/.local/bin"

fail() {
  printf '\n%s\n\n%s\n\n%s\n' "$1" "$2" "按 Return 鍵關閉。Press Return to close."
  read -r _
  exit 1
}

install() {
  echo "第一次啟動：正在安裝，需要網路，請稍候幾分鐘。"
  echo "First start: installing. This needs the internet and a few minutes."
  if command -v uv >/dev/null; then
    uv sync --no-dev --inexact
    return
  fi
  for python in python3.14 python3.13 python3.12 python3.11 python3; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      "$python" -m venv .venv && .venv/bin/python -m pip install --editable .
      return
    fi
  done
  fail "需要 Python 3.11 以上的版本。請到 https://www.python.org/downloads/ 下載安裝，再按兩下這個檔案。" \
    "Workshop needs Python 3.11 or later. Install it from https://www.python.org/downloads/ and double-click this file again."
}

.venv/bin/workshop serve --help >/dev/null 2>&1 || install ||
  fail "安裝沒有完成。請確認已連上網路，再按兩下這個檔案。" \
    "The installation did not finish. Check the internet connection and double-click this file again."

# macOS does not look for Homebrew's Pango, which makes the PDFs, by itself.
DYLD_FALLBACK_LIBRARY_PATH="/opt/homebrew/lib:/usr/local/lib:/usr/lib" .venv/bin/python -m workshop serve "$@" ||
  fail "Workshop 已停止，原因寫在上面。" "Workshop has stopped. The reason is above."
