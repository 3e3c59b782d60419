@echo off
rem Double-click to start Workshop on Windows. Only the first start needs the internet.
rem Keep this file in ASCII: cmd can lose its place in UTF-8. The Chinese is in windows\messages.
setlocal
chcp 65001 >nul
pushd "%~dp0"
set "PATH=%PATH%;%USERPROFILE%\.local\bin"

.venv\Scripts\workshop.exe serve --help >nul 2>&1 && goto serve
type windows\messages\first-start.txt 2>nul
echo First start: installing. This needs the internet and a few minutes.
where /q uv || goto without_uv
uv sync --no-dev --inexact >install.log 2>&1 || goto not_installed
goto serve

:without_uv
rem Windows has a "python" that only opens its store, so each name is tried for real.
set "PYTHON=py -3"
%PYTHON% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 && goto with_python
set "PYTHON=python"
%PYTHON% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 || goto no_python

:with_python
%PYTHON% -m venv .venv >install.log 2>&1 || goto not_installed
.venv\Scripts\python.exe -m pip install --prefer-binary --editable . >install.log 2>&1 || goto not_installed

:serve
.venv\Scripts\python.exe -m workshop serve %* && exit /b 0
echo.
type windows\messages\stopped.txt 2>nul
echo Workshop has stopped. The reason is above.
goto failed

:no_python
echo.
type windows\messages\no-python.txt 2>nul
echo Workshop needs Python 3.11 or later. Install it from https://www.python.org/downloads/ and double-click this file again.
goto failed

:not_installed
rem The installer's own words tell which it was. Fetching a build's tools can fail too, so the network comes first.
type install.log
echo.
findstr /i /l /c:"Failed to fetch" /c:"Failed to establish" /c:"Retrying (" /c:"dns error" /c:"timed out" install.log >nul 2>&1 && goto no_internet
findstr /i /l /c:"Visual C++" /c:"Failed to build" /c:"Failed building wheel" /c:"compiler" install.log >nul 2>&1 && goto no_compiler
type windows\messages\not-installed.txt 2>nul
echo The installation did not finish. The reason is above. Make sure that the whole folder is unzipped.
goto failed

:no_internet
type windows\messages\no-internet.txt 2>nul
echo The installation could not download its files. Check the internet connection and double-click this file again.
goto failed

:no_compiler
type windows\messages\no-compiler.txt 2>nul
echo A library has no ready-made version for this Python, and could not be compiled here. Use Workshop-windows.zip, which needs no installing.

:failed
pause
exit /b 1
