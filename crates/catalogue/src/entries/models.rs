//! Tests of the terms of fitted models. They are reached through [`crate::StudyOperation`], so none has a spelling.

use crate::notation::*;
use crate::{Design, Subject, Test};

const TERM: Test = Test { design: Design::Model, subject: Subject::Effect, symmetric: true, ..TEST };
const LINEAR: Option<&str> = Some(
    "the formula was fixed before the data were seen; the mean of the response is linear in its terms; the errors \
     are independent from row to row and of the terms, normal, and of one variance; no term is a combination of the \
     others; whether a row is missing does not depend on its error",
);

listed!(
    pub static LINEAR_MODEL: Test = Test {
        name: "linear_model",
        title: "the t-test of a linear model's coefficient",
        caveat: LINEAR,
        source: "Seber and Lee (2003), Linear Regression Analysis, chapter 4",
        ..TERM
    };

    pub static LINEAR_MODEL_TERM: Test = Test {
        name: "linear_model_term",
        title: "the F-test of a linear model's term",
        symmetric: false,
        caveat: LINEAR,
        source: "Seber and Lee (2003), Linear Regression Analysis, chapters 4 and 8",
        ..TERM
    };

    pub static ROBUST_LINEAR_MODEL: Test = Test {
        name: "robust_linear_model",
        title: "the test of a linear model's coefficient with a robust standard error",
        accuracy: trusted_from(250),
        caveat: Some(
            "the formula was fixed before the data were seen; the mean of the response is linear in its terms; the \
             rows are independent, and none has great leverage; no term is a combination of the others; whether a row \
             is missing does not depend on its error",
        ),
        source: "White (1980), Econometrica 48, 817-838; Long and Ervin (2000), The American Statistician 54, 217-224",
        ..TERM
    };

    pub static LOGISTIC_MODEL: Test = Test {
        name: "logistic_model",
        title: "the Wald test of a logistic model's coefficient",
        accuracy: trusted_from(100),
        caveat: Some(
            "the formula was fixed before the data were seen; the responses are yes or no, and independent from row to \
             row; their log-odds are linear in the terms; there are at least 10 of the rarer outcome for each \
             coefficient, and no terms separate the outcomes; whether a row is missing does not depend on its response",
        ),
        source: "Hosmer, Lemeshow and Sturdivant (2013), Applied Logistic Regression, chapter 2",
        ..TERM
    };

    pub static FITTED_MODEL: Test = Test {
        name: "fitted_model",
        title: "the Wald test of a fitted model's coefficient",
        accuracy: trusted_from(100),
        caveat: Some(
            "the model was fixed before the data were seen; the response has the distribution, the link and the \
             dispersion that it states; the rows depend on one another only as it states; each estimate is close to \
             normal; whether a row is missing does not depend on its response",
        ),
        source: "McCullagh and Nelder (1989), Generalized Linear Models, chapter 2",
        ..TERM
    };

    pub static LIKELIHOOD_RATIO: Test = Test {
        name: "likelihood_ratio",
        title: "the likelihood-ratio test of a fitted model's term",
        symmetric: false,
        source: "Wilks (1938), Annals of Mathematical Statistics 9, 60-62",
        ..FITTED_MODEL
    };

    pub static REPEATED_MEASURES: Test = Test {
        name: "repeated_measures",
        title: "repeated-measures ANOVA",
        symmetric: false,
        caveat: Some(
            "the factors were fixed before the data were seen; the subjects are independent; each is measured once \
             under every condition; any other predictor is the same in all of a subject's rows; its measurements are \
             jointly normal, and all differences between two conditions have one variance (sphericity), the same in \
             every group; in R, the subjects and the conditions are factors or texts, not numbers",
        ),
        source: "Huynh and Feldt (1970), Journal of the American Statistical Association 65, 1582-1589",
        ..TERM
    };

    pub static MANTEL_HAENSZEL: Test = Test {
        name: "mantel_haenszel",
        title: "the Mantel-Haenszel test",
        symmetric: false,
        accuracy: trusted_from(30),
        caveat: Some(
            "the strata were chosen whatever their results, and are independent; each is a 2 by 2 table of independent \
             subjects, with its rows and columns in one order; they share one odds ratio; the sum of the first cells \
             could be 5 more and 5 less than it is expected to be",
        ),
        source: "Mantel and Haenszel (1959), Journal of the National Cancer Institute 22, 719-748",
        ..TERM
    };
);
