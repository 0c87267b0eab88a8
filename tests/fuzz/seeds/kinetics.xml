<?xml version="1.0" encoding="UTF-8"?>
<sbml xmlns="http://www.sbml.org/sbml/level2" level="2" version="1">
  <model name="subnetwork-seed-1">
    <listOfCompartments>
      <compartment id="cell" name="cell" size="1" />
    </listOfCompartments>
    <listOfSpecies>
      <species id="G1" name="G1" compartment="cell" />
      <species id="G2" name="G2" compartment="cell" />
      <species id="G3" name="G3" compartment="cell" />
      <species id="_void_" name="_void_" compartment="cell" initialAmount="0" boundaryCondition="true" constant="true" />
    </listOfSpecies>
    <listOfReactions>
      <reaction id="G1_synthesis" name="G1_synthesis" reversible="false">
        <listOfReactants>
          <speciesReference species="_void_" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="G1" />
        </listOfProducts>
        <kineticLaw>
          <listOfParameters>
            <parameter id="max" name="max" value="0.027068685300232997" />
            <parameter id="deltaProtein" name="deltaProtein" value="0.018538794521620345" />
            <parameter id="maxTranslation" name="maxTranslation" value="0.018538794521620345" />
            <parameter id="a_0" name="a_0" value="1" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G1_degradation" name="G1_degradation" reversible="false">
        <listOfReactants>
          <speciesReference species="G1" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="_void_" />
        </listOfProducts>
        <kineticLaw>
          <listOfParameters>
            <parameter id="delta" name="delta" value="0.027068685300232997" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G2_synthesis" name="G2_synthesis" reversible="false">
        <listOfReactants>
          <speciesReference species="_void_" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="G2" />
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="G3" />
        </listOfModifiers>
        <kineticLaw>
          <listOfParameters>
            <parameter id="max" name="max" value="0.02895316021249209" />
            <parameter id="deltaProtein" name="deltaProtein" value="0.02276621762218305" />
            <parameter id="maxTranslation" name="maxTranslation" value="0.02276621762218305" />
            <parameter id="bindsAsComplex_1" name="bindsAsComplex_1" value="0" />
            <parameter id="numActivators_1" name="numActivators_1" value="1" />
            <parameter id="numDeactivators_1" name="numDeactivators_1" value="0" />
            <parameter id="a_0" name="a_0" value="0.08279719128719061" />
            <parameter id="a_1" name="a_1" value="1" />
            <parameter id="k_1" name="k_1" value="0.6513028370561672" />
            <parameter id="n_1" name="n_1" value="2.957261780691049" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G2_degradation" name="G2_degradation" reversible="false">
        <listOfReactants>
          <speciesReference species="G2" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="_void_" />
        </listOfProducts>
        <kineticLaw>
          <listOfParameters>
            <parameter id="delta" name="delta" value="0.02895316021249209" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G3_synthesis" name="G3_synthesis" reversible="false">
        <listOfReactants>
          <speciesReference species="_void_" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="G3" />
        </listOfProducts>
        <kineticLaw>
          <listOfParameters>
            <parameter id="max" name="max" value="0.03020927499980663" />
            <parameter id="deltaProtein" name="deltaProtein" value="0.032433045223323374" />
            <parameter id="maxTranslation" name="maxTranslation" value="0.032433045223323374" />
            <parameter id="a_0" name="a_0" value="1" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G3_degradation" name="G3_degradation" reversible="false">
        <listOfReactants>
          <speciesReference species="G3" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="_void_" />
        </listOfProducts>
        <kineticLaw>
          <listOfParameters>
            <parameter id="delta" name="delta" value="0.03020927499980663" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
    </listOfReactions>
  </model>
</sbml>
