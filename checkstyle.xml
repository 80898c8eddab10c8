<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
        "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Only what the formatter and Error Prone leave open. -->
<module name="Checker">
    <module name="FileLength">
        <property name="max" value="600"/>
    </module>
    <module name="JavadocPackage"/>
    <module name="SuppressionSingleFilter">
        <property name="checks" value="JavadocPackage"/>
        <property name="files" value="[\\/]src[\\/]test[\\/]"/>
    </module>

    <module name="TreeWalker">
        <module name="AvoidStarImport"/>
        <module name="RedundantImport"/>
        <module name="IllegalImport">
            <property name="illegalPkgs" value="sun, javax.annotation, org.jetbrains.annotations, org.mockito"/>
        </module>

        <module name="PackageName"/>
        <module name="TypeName"/>
        <module name="MethodName"/>
        <module name="MemberName"/>
        <module name="ParameterName"/>
        <module name="LocalVariableName"/>
        <module name="ConstantName"/>
        <module name="OuterTypeFilename"/>
        <module name="OneTopLevelClass"/>

        <module name="ArrayTypeStyle"/>
        <module name="EmptyStatement"/>
        <module name="ModifierOrder"/>
        <module name="NeedBraces"/>
        <module name="OneStatementPerLine"/>
        <module name="SimplifyBooleanExpression"/>
        <module name="StringLiteralEquality"/>
        <module name="UpperEll"/>
        <module name="MethodLength">
            <property name="max" value="120"/>
        </module>
        <module name="IllegalToken">
            <property name="tokens" value="LITERAL_ASSERT"/>
            <message key="illegal.token" value="An assert is off in production: check the invariant and throw."/>
        </module>
    </module>
</module>
