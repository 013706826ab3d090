@echo off
rem Starts the CLI on the JDK in JAVA_HOME, else on the PATH.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
rem Most commands end before the optimising compiler repays its work, so it waits for hotter code.
set "LATER=-XX:Tier4InvocationThreshold=50000 -XX:Tier4MinInvocationThreshold=50000 -XX:Tier4BackEdgeThreshold=500000"
"%JAVA%" %LATER% %JAVA_OPTS% -jar "%~dp0..\lib\snowtag.jar" %*
