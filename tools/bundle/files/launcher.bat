@echo off
rem Starts the game, or its network check if this file is named Doctor. Arguments are passed on.
rem This file is ASCII, since the code page that it is read in differs between computers.
setlocal
if not exist "%~dp0program\python.exe" goto packed
if /i "%~n0"=="Doctor" goto doctor

"%~dp0program\python.exe" -I "%~dp0program\start.py" %*
set code=%errorlevel%
rem After a double-click the window closes with the game, so wait while an error is read.
if not "%~1"=="" exit /b %code%
if %code%==0 exit /b 0
if %code%==130 exit /b 130
goto wait

:doctor
"%~dp0program\python.exe" -I "%~dp0program\start.py" doctor
set code=%errorlevel%
goto wait

:packed
echo Packa upp hela zip-filen med "Extrahera alla", och starta spelet i den nya mappen.
echo Unpack the whole zip with "Extract All", and start the game in the new folder.
set code=1

:wait
echo.
pause
exit /b %code%
