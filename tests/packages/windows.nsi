; The Windows installer. windows.py defines VERSION, SUMMARY, SOURCE, OUTPUT, PANEL, REMOVALS, DEEPEST and COMPRESSOR.

Target amd64-unicode
SetCompressor /SOLID ${COMPRESSOR}
!if ${COMPRESSOR} == lzma
    SetCompressorDictSize 64
!endif
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define APPS_ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Cellmates"
!define FILES "cellmates-files"
!define UNINSTALLER "uninstall-cellmates.exe"
!define ICON "$INSTDIR\${FILES}\cellmates.ico"
!define WINDOW_PROGRAM "$INSTDIR\${FILES}\pythonw.exe"
!define WINDOW_ARGUMENTS "-I -m cellmates.window"
!define OLDEST_BUILD 17763 ; Qt needs Windows 10, version 1809.
!define /math LONGEST_FOLDER 258 - ${DEEPEST} ; Windows allows a path 259 letters.

Name "Cellmates"
OutFile "${OUTPUT}"
BrandingText "Cellmates ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Cellmates"
InstallDirRegKey HKCU "${APPS_ENTRY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Cellmates"
VIAddVersionKey FileDescription "Cellmates Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""

!define MUI_ICON "${SOURCE}/${FILES}/cellmates.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_DIRECTORYPAGE_TEXT_TOP "${SUMMARY}.$\n$\nCellmates is installed for you alone, and needs no administrator."
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE CheckFolder
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PANEL}"
!define MUI_WELCOMEFINISHPAGE_BITMAP_STRETCH NoStretchNoCropNoAlign
!define MUI_FINISHPAGE_TITLE "Cellmates is installed"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start menu."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Open Cellmates now"
!define MUI_FINISHPAGE_RUN_FUNCTION OpenWindow
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Cellmates will be removed. Your own files and settings will stay."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Refuse reason
    MessageBox MB_OK|MB_ICONSTOP "${reason}" /SD IDOK
    Abort
!macroend

; A program that is running cannot be opened for writing, nor deleted.
!macro WaitUntilClosed program
    ${DoWhile} ${FileExists} "${program}"
        ClearErrors
        FileOpen $0 "${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "Cellmates is open, or its folder is read-only. Close it, then press Retry." /SD IDCANCEL IDCANCEL`
            Abort "Cellmates is still open."
        ${EndIf}
    ${Loop}
!macroend

Function .onInit
    ${IfNot} ${AtLeastBuild} ${OLDEST_BUILD}
        !insertmacro Refuse "Cellmates needs Windows 10, version 1809, or later."
    ${EndIf}
FunctionEnd

Function CheckFolder
    StrLen $0 $INSTDIR
    ${If} $0 > ${LONGEST_FOLDER}
        !insertmacro Refuse "That folder's path is too long. Choose one of at most ${LONGEST_FOLDER} letters."
    ${EndIf}
    ClearErrors
    CreateDirectory $INSTDIR
    GetTempFileName $0 $INSTDIR
    ${If} ${Errors}
        !insertmacro Refuse "You cannot write to $INSTDIR. Choose a folder of your own."
    ${EndIf}
    Delete $0
FunctionEnd

; Only a copy's own uninstaller knows its files. The folder is in $1.
Function RemoveOlderCopy
    ${If} $1 != ""
    ${AndIf} ${FileExists} "$1\${UNINSTALLER}"
        !insertmacro WaitUntilClosed "$1\${FILES}\pythonw.exe"
        !insertmacro WaitUntilClosed "$1\${FILES}\python.exe"
        DetailPrint "Removing the older copy"
        ExecWait '"$1\${UNINSTALLER}" /S _?=$1' ; With _? it runs in place, so it can be waited for.
        Delete "$1\${UNINSTALLER}"
        RMDir $1
    ${EndIf}
FunctionEnd

Function OpenWindow
    SetOutPath $DOCUMENTS
    Exec '"${WINDOW_PROGRAM}" ${WINDOW_ARGUMENTS}'
FunctionEnd

Section
    Call CheckFolder ; A silent install has no pages.
    ReadRegStr $1 HKCU "${APPS_ENTRY}" InstallLocation
    Call RemoveOlderCopy
    StrCpy $1 $INSTDIR
    Call RemoveOlderCopy

    ; These come first, so that an install that fails can be removed too.
    SetOutPath $INSTDIR
    WriteUninstaller "$INSTDIR\${UNINSTALLER}"
    WriteRegStr HKCU "${APPS_ENTRY}" DisplayName "Cellmates"
    WriteRegStr HKCU "${APPS_ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${APPS_ENTRY}" DisplayIcon "${ICON}"
    WriteRegStr HKCU "${APPS_ENTRY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${APPS_ENTRY}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
    WriteRegStr HKCU "${APPS_ENTRY}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${APPS_ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${APPS_ENTRY}" NoRepair 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${APPS_ENTRY}" EstimatedSize $0

    DetailPrint "Copying files"
    SetDetailsPrint none ; Listing thousands of files takes longer than copying them.
    File /r "${SOURCE}/*"

    SetOutPath $DOCUMENTS ; Where the shortcuts start.
    CreateShortcut "$SMPROGRAMS\Cellmates.lnk" "${WINDOW_PROGRAM}" "${WINDOW_ARGUMENTS}" "${ICON}" 0 "" "" "${SUMMARY}"
    CreateShortcut "$SMPROGRAMS\Cellmates command line.lnk" "$SYSDIR\cmd.exe" '/k call "$INSTDIR\${FILES}\prompt.cmd"'
SectionEnd

Section Uninstall
    !insertmacro WaitUntilClosed "$INSTDIR\${FILES}\pythonw.exe"
    !insertmacro WaitUntilClosed "$INSTDIR\${FILES}\python.exe"
    DetailPrint "Removing files"
    SetDetailsPrint none
    !include /CHARSET=UTF8 "${REMOVALS}"
    Delete "$INSTDIR\${UNINSTALLER}"
    RMDir $INSTDIR

    ReadRegStr $0 HKCU "${APPS_ENTRY}" InstallLocation
    ${If} $0 == $INSTDIR ; Otherwise these lead to another copy.
        Delete "$SMPROGRAMS\Cellmates.lnk"
        Delete "$SMPROGRAMS\Cellmates command line.lnk"
        DeleteRegKey HKCU "${APPS_ENTRY}"
    ${EndIf}
    SetDetailsPrint both
SectionEnd
