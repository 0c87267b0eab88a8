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
      <species id="G4" name="G4" compartment="cell" />
      <species id="G5" name="G5" compartment="cell" />
      <species id="G6" name="G6" compartment="cell" />
      <species id="G7" name="G7" compartment="cell" />
      <species id="G8" name="G8" compartment="cell" />
      <species id="G9" name="G9" compartment="cell" />
      <species id="G10" name="G10" compartment="cell" />
      <species id="G11" name="G11" compartment="cell" />
      <species id="G12" name="G12" compartment="cell" />
      <species id="G13" name="G13" compartment="cell" />
      <species id="G14" name="G14" compartment="cell" />
      <species id="G15" name="G15" compartment="cell" />
      <species id="G16" name="G16" compartment="cell" />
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
        <listOfModifiers>
          <modifierSpeciesReference species="G2" />
        </listOfModifiers>
        <kineticLaw>
          <listOfParameters>
            <parameter id="max" name="max" value="0.027068685300232997" />
            <parameter id="deltaProtein" name="deltaProtein" value="0.018538794521620345" />
            <parameter id="maxTranslation" name="maxTranslation" value="0.018538794521620345" />
            <parameter id="bindsAsComplex_1" name="bindsAsComplex_1" value="1" />
            <parameter id="numActivators_1" name="numActivators_1" value="1" />
            <parameter id="numDeactivators_1" name="numDeactivators_1" value="0" />
            <parameter id="a_0" name="a_0" value="1" />
            <parameter id="a_1" name="a_1" value="0.14308747997235272" />
            <parameter id="k_1" name="k_1" value="0.7898053750384165" />
            <parameter id="n_1" name="n_1" value="3.8593943201115284" />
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
        <kineticLaw>
          <listOfParameters>
            <parameter id="max" name="max" value="0.02895316021249209" />
            <parameter id="deltaProtein" name="deltaProtein" value="0.02276621762218305" />
            <parameter id="maxTranslation" name="maxTranslation" value="0.02276621762218305" />
            <parameter id="a_0" name="a_0" value="1" />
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
        <listOfModifiers>
          <modifierSpeciesReference species="G2" />
        </listOfModifiers>
        <kineticLaw>
          <listOfParameters>
            <parameter id="max" name="max" value="0.03020927499980663" />
            <parameter id="deltaProtein" name="deltaProtein" value="0.032433045223323374" />
            <parameter id="maxTranslation" name="maxTranslation" value="0.032433045223323374" />
            <parameter id="bindsAsComplex_1" name="bindsAsComplex_1" value="1" />
            <parameter id="numActivators_1" name="numActivators_1" value="1" />
            <parameter id="numDeactivators_1" name="numDeactivators_1" value="0" />
            <parameter id="a_0" name="a_0" value="1" />
            <parameter id="a_1" name="a_1" value="0.19312601537840146" />
            <parameter id="k_1" name="k_1" value="0.40689181229106086" />
            <parameter id="n_1" name="n_1" value="2.2786839230169624" />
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
      <reaction id="G4_synthesis" name="G4_synthesis" reversible="false">
        <listOfReactants>
          <speciesReference species="_void_" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="G4" />
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="G2" />
        </listOfModifiers>
        <kineticLaw>
          <listOfParameters>
            <parameter id="max" name="max" value="0.03275644393788833" />
            <parameter id="deltaProtein" name="deltaProtein" value="0.029058648673272056" />
            <parameter id="maxTranslation" name="maxTranslation" value="0.029058648673272056" />
            <parameter id="bindsAsComplex_1" name="bindsAsComplex_1" value="0" />
            <parameter id="numActivators_1" name="numActivators_1" value="1" />
            <parameter id="numDeactivators_1" name="numDeactivators_1" value="0" />
            <parameter id="a_0" name="a_0" value="1" />
            <parameter id="a_1" name="a_1" value="0.0009014692839638405" />
            <parameter id="k_1" name="k_1" value="0.05714269409721551" />
            <parameter id="n_1" name="n_1" value="1.9705232027627613" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G4_degradation" name="G4_degradation" reversible="false">
        <listOfReactants>
          <speciesReference species="G4" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="_void_" />
        </listOfProducts>
        <kineticLaw>
          <listOfParameters>
            <parameter id="delta" name="delta" value="0.03275644393788833" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G5_synthesis" name="G5_synthesis" reversible="false">
        <listOfReactants>
          <speciesReference species="_void_" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="G5" />
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="G2" />
          <modifierSpeciesReference species="G3" />
        </listOfModifiers>
        <kineticLaw>
          <listOfParameters>
            <parameter id="max" name="max" value="0.02303735581740765" />
            <parameter id="deltaProtein" name="deltaProtein" value="0.020271432842404107" />
            <parameter id="maxTranslation" name="maxTranslation" value="0.020271432842404107" />
            <parameter id="bindsAsComplex_1" name="bindsAsComplex_1" value="1" />
            <parameter id="numActivators_1" name="numActivators_1" value="2" />
            <parameter id="numDeactivators_1" name="numDeactivators_1" value="0" />
            <parameter id="a_0" name="a_0" value="1" />
            <parameter id="a_1" name="a_1" value="0.07371153213294623" />
            <parameter id="k_1" name="k_1" value="0.32354750373400437" />
            <parameter id="k_2" name="k_2" value="0.38495715929815777" />
            <parameter id="n_1" name="n_1" value="1.3559833227080296" />
            <parameter id="n_2" name="n_2" value="2.8428375312353404" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G5_degradation" name="G5_degradation" reversible="false">
        <listOfReactants>
          <speciesReference species="G5" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="_void_" />
        </listOfProducts>
        <kineticLaw>
          <listOfParameters>
            <parameter id="delta" name="delta" value="0.02303735581740765" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G6_synthesis" name="G6_synthesis" reversible="false">
        <listOfReactants>
          <speciesReference species="_void_" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="G6" />
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="G11" />
          <modifierSpeciesReference species="G2" />
        </listOfModifiers>
        <kineticLaw>
          <listOfParameters>
            <parameter id="max" name="max" value="0.04120146523666916" />
            <parameter id="deltaProtein" name="deltaProtein" value="0.03101187240334436" />
            <parameter id="maxTranslation" name="maxTranslation" value="0.03101187240334436" />
            <parameter id="bindsAsComplex_1" name="bindsAsComplex_1" value="1" />
            <parameter id="numActivators_1" name="numActivators_1" value="1" />
            <parameter id="numDeactivators_1" name="numDeactivators_1" value="1" />
            <parameter id="a_0" name="a_0" value="0.02403046014224859" />
            <parameter id="a_1" name="a_1" value="1" />
            <parameter id="k_1" name="k_1" value="0.6938536360292739" />
            <parameter id="k_2" name="k_2" value="0.5371165310225124" />
            <parameter id="n_1" name="n_1" value="1.692517691307533" />
            <parameter id="n_2" name="n_2" value="2.5499316138405748" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G6_degradation" name="G6_degradation" reversible="false">
        <listOfReactants>
          <speciesReference species="G6" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="_void_" />
        </listOfProducts>
        <kineticLaw>
          <listOfParameters>
            <parameter id="delta" name="delta" value="0.04120146523666916" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G7_synthesis" name="G7_synthesis" reversible="false">
        <listOfReactants>
          <speciesReference species="_void_" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="G7" />
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="G2" />
        </listOfModifiers>
        <kineticLaw>
          <listOfParameters>
            <parameter id="max" name="max" value="0.021307272122064076" />
            <parameter id="deltaProtein" name="deltaProtein" value="0.031549238145574636" />
            <parameter id="maxTranslation" name="maxTranslation" value="0.031549238145574636" />
            <parameter id="bindsAsComplex_1" name="bindsAsComplex_1" value="1" />
            <parameter id="numActivators_1" name="numActivators_1" value="1" />
            <parameter id="numDeactivators_1" name="numDeactivators_1" value="0" />
            <parameter id="a_0" name="a_0" value="0.039214595509953834" />
            <parameter id="a_1" name="a_1" value="1" />
            <parameter id="k_1" name="k_1" value="0.018697905653301244" />
            <parameter id="n_1" name="n_1" value="4.350492886951489" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G7_degradation" name="G7_degradation" reversible="false">
        <listOfReactants>
          <speciesReference species="G7" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="_void_" />
        </listOfProducts>
        <kineticLaw>
          <listOfParameters>
            <parameter id="delta" name="delta" value="0.021307272122064076" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G8_synthesis" name="G8_synthesis" reversible="false">
        <listOfReactants>
          <speciesReference species="_void_" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="G8" />
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="G2" />
          <modifierSpeciesReference species="G3" />
        </listOfModifiers>
        <kineticLaw>
          <listOfParameters>
            <parameter id="max" name="max" value="0.024794860634045034" />
            <parameter id="deltaProtein" name="deltaProtein" value="0.023402355154094272" />
            <parameter id="maxTranslation" name="maxTranslation" value="0.023402355154094272" />
            <parameter id="bindsAsComplex_1" name="bindsAsComplex_1" value="0" />
            <parameter id="numActivators_1" name="numActivators_1" value="2" />
            <parameter id="numDeactivators_1" name="numDeactivators_1" value="0" />
            <parameter id="a_0" name="a_0" value="1" />
            <parameter id="a_1" name="a_1" value="0.048417823658028825" />
            <parameter id="k_1" name="k_1" value="0.8399291775694777" />
            <parameter id="k_2" name="k_2" value="0.3865164552876435" />
            <parameter id="n_1" name="n_1" value="5.890107306688035" />
            <parameter id="n_2" name="n_2" value="3.193887576680292" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G8_degradation" name="G8_degradation" reversible="false">
        <listOfReactants>
          <speciesReference species="G8" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="_void_" />
        </listOfProducts>
        <kineticLaw>
          <listOfParameters>
            <parameter id="delta" name="delta" value="0.024794860634045034" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G9_synthesis" name="G9_synthesis" reversible="false">
        <listOfReactants>
          <speciesReference species="_void_" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="G9" />
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="G2" />
        </listOfModifiers>
        <kineticLaw>
          <listOfParameters>
            <parameter id="max" name="max" value="0.03169490997229971" />
            <parameter id="deltaProtein" name="deltaProtein" value="0.021416075389492382" />
            <parameter id="maxTranslation" name="maxTranslation" value="0.021416075389492382" />
            <parameter id="bindsAsComplex_1" name="bindsAsComplex_1" value="1" />
            <parameter id="numActivators_1" name="numActivators_1" value="1" />
            <parameter id="numDeactivators_1" name="numDeactivators_1" value="0" />
            <parameter id="a_0" name="a_0" value="1" />
            <parameter id="a_1" name="a_1" value="0.01553425956574317" />
            <parameter id="k_1" name="k_1" value="0.09287402512381661" />
            <parameter id="n_1" name="n_1" value="2.8710969122101795" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G9_degradation" name="G9_degradation" reversible="false">
        <listOfReactants>
          <speciesReference species="G9" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="_void_" />
        </listOfProducts>
        <kineticLaw>
          <listOfParameters>
            <parameter id="delta" name="delta" value="0.03169490997229971" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G10_synthesis" name="G10_synthesis" reversible="false">
        <listOfReactants>
          <speciesReference species="_void_" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="G10" />
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="G2" />
        </listOfModifiers>
        <kineticLaw>
          <listOfParameters>
            <parameter id="max" name="max" value="0.02502205539627464" />
            <parameter id="deltaProtein" name="deltaProtein" value="0.020553725270853834" />
            <parameter id="maxTranslation" name="maxTranslation" value="0.020553725270853834" />
            <parameter id="bindsAsComplex_1" name="bindsAsComplex_1" value="1" />
            <parameter id="numActivators_1" name="numActivators_1" value="1" />
            <parameter id="numDeactivators_1" name="numDeactivators_1" value="0" />
            <parameter id="a_0" name="a_0" value="1" />
            <parameter id="a_1" name="a_1" value="0.06327707579879605" />
            <parameter id="k_1" name="k_1" value="0.244475708244424" />
            <parameter id="n_1" name="n_1" value="1.0695748394081055" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G10_degradation" name="G10_degradation" reversible="false">
        <listOfReactants>
          <speciesReference species="G10" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="_void_" />
        </listOfProducts>
        <kineticLaw>
          <listOfParameters>
            <parameter id="delta" name="delta" value="0.02502205539627464" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G11_synthesis" name="G11_synthesis" reversible="false">
        <listOfReactants>
          <speciesReference species="_void_" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="G11" />
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="G2" />
        </listOfModifiers>
        <kineticLaw>
          <listOfParameters>
            <parameter id="max" name="max" value="0.02817385751620544" />
            <parameter id="deltaProtein" name="deltaProtein" value="0.02045019294558318" />
            <parameter id="maxTranslation" name="maxTranslation" value="0.02045019294558318" />
            <parameter id="bindsAsComplex_1" name="bindsAsComplex_1" value="1" />
            <parameter id="numActivators_1" name="numActivators_1" value="1" />
            <parameter id="numDeactivators_1" name="numDeactivators_1" value="0" />
            <parameter id="a_0" name="a_0" value="1" />
            <parameter id="a_1" name="a_1" value="0.02146099276515756" />
            <parameter id="k_1" name="k_1" value="0.5532428971052472" />
            <parameter id="n_1" name="n_1" value="1.727072398938564" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G11_degradation" name="G11_degradation" reversible="false">
        <listOfReactants>
          <speciesReference species="G11" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="_void_" />
        </listOfProducts>
        <kineticLaw>
          <listOfParameters>
            <parameter id="delta" name="delta" value="0.02817385751620544" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G12_synthesis" name="G12_synthesis" reversible="false">
        <listOfReactants>
          <speciesReference species="_void_" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="G12" />
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="G3" />
          <modifierSpeciesReference species="G2" />
        </listOfModifiers>
        <kineticLaw>
          <listOfParameters>
            <parameter id="max" name="max" value="0.018365892153030867" />
            <parameter id="deltaProtein" name="deltaProtein" value="0.015329372283988" />
            <parameter id="maxTranslation" name="maxTranslation" value="0.015329372283988" />
            <parameter id="bindsAsComplex_1" name="bindsAsComplex_1" value="0" />
            <parameter id="numActivators_1" name="numActivators_1" value="2" />
            <parameter id="numDeactivators_1" name="numDeactivators_1" value="0" />
            <parameter id="a_0" name="a_0" value="1" />
            <parameter id="a_1" name="a_1" value="0.12650833644851978" />
            <parameter id="k_1" name="k_1" value="0.6153174723045437" />
            <parameter id="k_2" name="k_2" value="0.3433068160667799" />
            <parameter id="n_1" name="n_1" value="1.6754866931621994" />
            <parameter id="n_2" name="n_2" value="1.3943597095501554" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G12_degradation" name="G12_degradation" reversible="false">
        <listOfReactants>
          <speciesReference species="G12" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="_void_" />
        </listOfProducts>
        <kineticLaw>
          <listOfParameters>
            <parameter id="delta" name="delta" value="0.018365892153030867" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G13_synthesis" name="G13_synthesis" reversible="false">
        <listOfReactants>
          <speciesReference species="_void_" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="G13" />
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="G3" />
          <modifierSpeciesReference species="G2" />
        </listOfModifiers>
        <kineticLaw>
          <listOfParameters>
            <parameter id="max" name="max" value="0.019052652987617616" />
            <parameter id="deltaProtein" name="deltaProtein" value="0.020975711520142284" />
            <parameter id="maxTranslation" name="maxTranslation" value="0.020975711520142284" />
            <parameter id="bindsAsComplex_1" name="bindsAsComplex_1" value="0" />
            <parameter id="numActivators_1" name="numActivators_1" value="1" />
            <parameter id="numDeactivators_1" name="numDeactivators_1" value="0" />
            <parameter id="bindsAsComplex_2" name="bindsAsComplex_2" value="1" />
            <parameter id="numActivators_2" name="numActivators_2" value="1" />
            <parameter id="numDeactivators_2" name="numDeactivators_2" value="0" />
            <parameter id="a_0" name="a_0" value="1" />
            <parameter id="a_1" name="a_1" value="0.43535616696148405" />
            <parameter id="a_2" name="a_2" value="0.3123490258142314" />
            <parameter id="a_3" name="a_3" value="0" />
            <parameter id="k_1" name="k_1" value="0.5766951701861153" />
            <parameter id="k_2" name="k_2" value="0.8326617606362666" />
            <parameter id="n_1" name="n_1" value="1.7483137820697896" />
            <parameter id="n_2" name="n_2" value="4.893739179979201" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G13_degradation" name="G13_degradation" reversible="false">
        <listOfReactants>
          <speciesReference species="G13" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="_void_" />
        </listOfProducts>
        <kineticLaw>
          <listOfParameters>
            <parameter id="delta" name="delta" value="0.019052652987617616" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G14_synthesis" name="G14_synthesis" reversible="false">
        <listOfReactants>
          <speciesReference species="_void_" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="G14" />
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="G2" />
        </listOfModifiers>
        <kineticLaw>
          <listOfParameters>
            <parameter id="max" name="max" value="0.018155239440677328" />
            <parameter id="deltaProtein" name="deltaProtein" value="0.028537021387351553" />
            <parameter id="maxTranslation" name="maxTranslation" value="0.028537021387351553" />
            <parameter id="bindsAsComplex_1" name="bindsAsComplex_1" value="0" />
            <parameter id="numActivators_1" name="numActivators_1" value="1" />
            <parameter id="numDeactivators_1" name="numDeactivators_1" value="0" />
            <parameter id="a_0" name="a_0" value="1" />
            <parameter id="a_1" name="a_1" value="0.013946386636478514" />
            <parameter id="k_1" name="k_1" value="0.2764277689899083" />
            <parameter id="n_1" name="n_1" value="2.532305722799573" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G14_degradation" name="G14_degradation" reversible="false">
        <listOfReactants>
          <speciesReference species="G14" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="_void_" />
        </listOfProducts>
        <kineticLaw>
          <listOfParameters>
            <parameter id="delta" name="delta" value="0.018155239440677328" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G15_synthesis" name="G15_synthesis" reversible="false">
        <listOfReactants>
          <speciesReference species="_void_" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="G15" />
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="G2" />
        </listOfModifiers>
        <kineticLaw>
          <listOfParameters>
            <parameter id="max" name="max" value="0.02986153072415844" />
            <parameter id="deltaProtein" name="deltaProtein" value="0.019373661366301715" />
            <parameter id="maxTranslation" name="maxTranslation" value="0.019373661366301715" />
            <parameter id="bindsAsComplex_1" name="bindsAsComplex_1" value="1" />
            <parameter id="numActivators_1" name="numActivators_1" value="1" />
            <parameter id="numDeactivators_1" name="numDeactivators_1" value="0" />
            <parameter id="a_0" name="a_0" value="0.0028652813481966216" />
            <parameter id="a_1" name="a_1" value="1" />
            <parameter id="k_1" name="k_1" value="0.8566422727533696" />
            <parameter id="n_1" name="n_1" value="1.0518641962419644" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G15_degradation" name="G15_degradation" reversible="false">
        <listOfReactants>
          <speciesReference species="G15" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="_void_" />
        </listOfProducts>
        <kineticLaw>
          <listOfParameters>
            <parameter id="delta" name="delta" value="0.02986153072415844" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G16_synthesis" name="G16_synthesis" reversible="false">
        <listOfReactants>
          <speciesReference species="_void_" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="G16" />
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="G2" />
        </listOfModifiers>
        <kineticLaw>
          <listOfParameters>
            <parameter id="max" name="max" value="0.018250523517201436" />
            <parameter id="deltaProtein" name="deltaProtein" value="0.018731810389604503" />
            <parameter id="maxTranslation" name="maxTranslation" value="0.018731810389604503" />
            <parameter id="bindsAsComplex_1" name="bindsAsComplex_1" value="0" />
            <parameter id="numActivators_1" name="numActivators_1" value="1" />
            <parameter id="numDeactivators_1" name="numDeactivators_1" value="0" />
            <parameter id="a_0" name="a_0" value="1" />
            <parameter id="a_1" name="a_1" value="0.04592801222612153" />
            <parameter id="k_1" name="k_1" value="0.013203407153018761" />
            <parameter id="n_1" name="n_1" value="3.524784870173736" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
      <reaction id="G16_degradation" name="G16_degradation" reversible="false">
        <listOfReactants>
          <speciesReference species="G16" />
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="_void_" />
        </listOfProducts>
        <kineticLaw>
          <listOfParameters>
            <parameter id="delta" name="delta" value="0.018250523517201436" />
          </listOfParameters>
        </kineticLaw>
      </reaction>
    </listOfReactions>
  </model>
</sbml>
