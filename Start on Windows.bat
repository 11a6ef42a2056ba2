@echo off
rem Double-click this. It installs gmkit the first time, and opens the dashboard. Any words after it go to gmkit.
rem No path stands inside parentheses here: a folder such as "gmkit (1)" would close them.
setlocal
title gmkit
set "HERE=%~dp0"
rem Not beside this file: the packages' paths would pass Windows' 260 characters, and OneDrive would upload them.
set "ENVIRONMENT=%USERPROFILE%\.gmkit"
set "VERSION_TO_FETCH=3.13.7"
if not exist "%HERE%scripts\install.py" goto not_unpacked

call :find_python
if defined PYTHON goto install

echo gmkit needs Python 3.11 or later, and found none. It can install Python for you alone,
echo through winget or from python.org. That needs no administrator.
echo Press any key to do that, or close this window.
pause >nul
call winget install --exact --id Python.Python.3.13 --source winget --scope user --accept-source-agreements --accept-package-agreements
call :find_python
if defined PYTHON goto install

echo Fetching Python from python.org.
set "INSTALLER=%TEMP%\python-%VERSION_TO_FETCH%-amd64.exe"
call curl --location --fail --output "%INSTALLER%" "https://www.python.org/ftp/python/%VERSION_TO_FETCH%/python-%VERSION_TO_FETCH%-amd64.exe"
if errorlevel 1 goto no_python
start "" /wait "%INSTALLER%" /passive InstallAllUsers=0 Include_launcher=0 Include_test=0 Include_doc=0
del "%INSTALLER%"
call :find_python
if not defined PYTHON goto no_python

:install
"%PYTHON%" "%HERE%scripts\install.py" run "%ENVIRONMENT%"
if errorlevel 1 goto failed
set "PYTHONPATH=%HERE%"
"%ENVIRONMENT%\Scripts\python.exe" -P -m gmkit %*
if "%errorlevel%"=="0" exit /b 0
rem 130 is Ctrl+C, which is no failure.
if "%errorlevel%"=="130" exit /b 0
goto failed

:not_unpacked
echo This file is still inside the ZIP, or has been moved away from the rest of gmkit.
echo Right-click the ZIP, choose "Extract All", and double-click this file in the folder that appears.
goto failed

:no_python
echo Python could not be installed. Check that you are online, or install it yourself
echo from https://www.python.org/downloads/ and then double-click this file again.

:failed
echo.
echo gmkit has stopped. The lines above say why, and what to do. Press any key to close this window.
pause >nul
exit /b 1

:find_python
set "PYTHON="
if exist "%ENVIRONMENT%\installed-run" call :try "%ENVIRONMENT%\Scripts\python.exe"
call :try py
call :try python
call :try python3
for %%V in (313 314 312 311 315 316) do call :try_version %%V
exit /b

rem Where python.org's installer and winget put it. Neither adds it to this window's PATH.
:try_version
call :try "%LOCALAPPDATA%\Programs\Python\Python%1\python.exe"
call :try "%LOCALAPPDATA%\Programs\Python\Python%1-arm64\python.exe"
call :try "%ProgramFiles%\Python%1\python.exe"
exit /b

rem The "python" that only advertises the Microsoft Store fails this test, as does one before 3.11, which has no tomllib.
:try
if defined PYTHON exit /b
"%~1" -c "import ensurepip, tomllib" >nul 2>nul
if "%errorlevel%"=="0" set "PYTHON=%~1"
exit /b
