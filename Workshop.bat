@echo off
rem Double-click to start Workshop on Windows. Only the first start needs the internet.
setlocal
chcp 65001 >nul
pushd "%~dp0"
set "PATH=%PATH%;%USERPROFILE%\.local\bin"

.venv\Scripts\workshop.exe serve --help >nul 2>&1 && goto serve
echo 第一次啟動：正在安裝，需要網路，請稍候幾分鐘。
echo First start: installing. This needs the internet and a few minutes.
where /q uv || goto without_uv
uv sync --no-dev --inexact || goto not_installed
goto serve

:without_uv
rem Windows has a "python" that only opens its store, so each name is tried for real.
set "PYTHON=py -3"
%PYTHON% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 && goto with_python
set "PYTHON=python"
%PYTHON% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 || goto no_python

:with_python
%PYTHON% -m venv .venv || goto not_installed
.venv\Scripts\python.exe -m pip install --editable . || goto not_installed

:serve
.venv\Scripts\python.exe -m workshop serve %* && exit /b 0
echo.
echo Workshop 已停止，原因寫在上面。
echo Workshop has stopped. The reason is above.
goto failed

:no_python
echo.
echo 需要 Python 3.11 以上的版本。請到 https://www.python.org/downloads/ 下載安裝，再按兩下這個檔案。
echo Workshop needs Python 3.11 or later. Install it from https://www.python.org/downloads/ and double-click this file again.
goto failed

:not_installed
echo.
echo 安裝沒有完成。請先把整個資料夾解壓縮，確認已連上網路，再按兩下這個檔案。
echo The installation did not finish. Unzip the whole folder, check the internet connection and double-click this file again.

:failed
pause
exit /b 1
